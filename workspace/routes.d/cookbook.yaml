# Try it: patchbay publish cookbook.back_edge --wait --payload '{"content": "a CSV export"}'
description: Runs the cookbook recipe that the topic's last word names.
when:
  topic: cookbook.*
then:
  skill: try_recipe
  agent: cookbook
sample:
  topic: cookbook.fan_out
  payload: {content: "bees, ants, wasps"}
