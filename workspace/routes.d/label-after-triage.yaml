description: The triager's outcome holds its verdict, which becomes the issue's label.
when:
  topic: agent.outcome.triager.bug_triage.done
then:
  skill: apply_label
  agent: labeler
  reply: false
