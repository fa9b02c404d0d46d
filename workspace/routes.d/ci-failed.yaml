# To switch it on, follow docs/examples/failed-ci.md.
description: Diagnoses a failed run on main, and deploys if a person approves.
when:
  topic: message.inbound.github.*.*.workflow_run.completed.failure
then:
  skill: diagnose_ci
  agent: ci-doctor
enabled: false
