kind: slack
secretEnv: SLACK_SECRET
reply: true
tokenEnv: SLACK_TOKEN
apiUrl: http://slack.invalid
