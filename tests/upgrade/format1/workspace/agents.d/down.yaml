kind: http
url: http://down.invalid
skills: [work]
