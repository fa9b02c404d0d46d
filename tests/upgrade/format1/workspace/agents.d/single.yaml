kind: http
url: http://http.invalid
skills: [work]
concurrency: 1
