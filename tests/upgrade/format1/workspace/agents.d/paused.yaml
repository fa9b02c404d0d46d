kind: http
url: http://http.invalid
skills: [work]
