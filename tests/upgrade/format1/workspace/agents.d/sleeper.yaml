entry: flows:sleeper
skills: [work]
