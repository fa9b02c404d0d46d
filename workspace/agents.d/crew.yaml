description: Canned answers, so that the cookbook runs offline.
entry: crew:run
skills: [research, code, test, review, deploy]
