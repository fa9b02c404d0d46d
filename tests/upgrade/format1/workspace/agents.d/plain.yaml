kind: http
url: http://http.invalid
skills: [work, review, {name: deploy, destructive: true}]
quota: {executions: 1000, tokens: 100000}
