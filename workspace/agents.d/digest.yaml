description: Posts a repository's open issues to Slack.
entry: digest:run
skills: [digest]
