description: Names a label for an issue by the words in it. Rules only, no model.
entry: triager:run
skills: [bug_triage]
