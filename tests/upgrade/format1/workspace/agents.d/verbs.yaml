entry: flows:verbs
skills: [work]
