description: Picks a team from the triager's verdict.
entry: assigner:run
skills: [assign]
