# To switch it on, follow docs/examples/digest.md.
description: Each weekday morning, posts a summary of the last day to Slack.
when:
  topic: cron.morning
then:
  skill: digest
  agent: digest
enabled: false
