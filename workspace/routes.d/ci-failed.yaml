# To switch it on: take ".example" off the name of sources.d/github.yaml.example, have the
# webhook send "Workflow runs", give GITHUB_TOKEN write access to Actions, and enable this route.
description: Diagnoses a failed GitHub Actions run, and re-runs it if a person approves.
when:
  topic: message.inbound.github.*.*.workflow_run.completed.failure
then:
  skill: diagnose_ci
  agent: ci-doctor
enabled: false
