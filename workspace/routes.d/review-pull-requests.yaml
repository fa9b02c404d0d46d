# To switch it on, follow docs/examples/github-bot.md.
description: Reviews a pull request when it is opened or is ready.
when:
  topic: message.inbound.github.*.*.pull_request.*
then:
  skill: review_pull
  agent: reviewer
enabled: false
