description: Diagnoses a failed run on main in Slack, and deploys if a person approves.
entry: ci_doctor:run
skills: [diagnose_ci]
approvers: ["slack:U0123456789"] # who may approve the deploy
