url: http://a2a.invalid
skills: [work, {name: deploy, destructive: true}]
