entry: flows:asker
skills: [work]
