# To switch it on: set CHANNEL and REPO in recipes/digest.py, take ".example" off the names of
# sources.d/morning.yaml.example and sources.d/slack.yaml.example, and enable this route.
description: Each weekday morning, posts the open issues to Slack.
when:
  topic: cron.morning
then:
  skill: digest
  agent: digest
enabled: false
