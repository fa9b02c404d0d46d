description: One agent reacts to another through its outcome.
when:
  topic: agent.outcome.triager.bug_triage.done
then:
  skill: assign
  agent: assigner
