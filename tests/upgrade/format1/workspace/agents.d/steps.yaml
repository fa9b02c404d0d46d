entry: flows:steps
skills: [work, {name: deploy, destructive: true}]
