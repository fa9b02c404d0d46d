# To switch it on, follow docs/examples/github-bot.md.
description: Answers a comment that mentions the bot.
when:
  topic: message.inbound.github.*.*.issue_comment.created
then:
  skill: answer_mention
  agent: responder
enabled: false
