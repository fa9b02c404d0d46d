entry: flows:relay
skills: [work]
