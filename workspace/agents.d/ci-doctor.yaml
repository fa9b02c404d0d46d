description: Says which steps of a CI run failed, and offers to re-run them.
entry: ci_doctor:run
skills: [diagnose_ci]
