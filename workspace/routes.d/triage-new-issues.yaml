# Try it:
#   patchbay publish message.inbound.github.acme.site.issues.opened --wait \
#     --payload '{"content": "Login crashes after the upgrade"}'
description: New GitHub issues go to the triager.
when:
  topic: message.inbound.github.*.*.issues.opened
then:
  skill: bug_triage
  agent: triager
sample:
  topic: message.inbound.github.acme.site.issues.opened
  subject: acme/site#7
  payload: {content: Login crashes after the upgrade}
