description: Five patterns for multi-step work, run with the crew.
entry: cookbook:run
skills: [try_recipe]
