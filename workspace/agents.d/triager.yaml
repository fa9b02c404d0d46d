description: Labels an issue by the words in it. Rules only, no model.
entry: triager:run
skills: [bug_triage]
