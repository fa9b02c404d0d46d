entry: flows:tasks
skills: [work]
