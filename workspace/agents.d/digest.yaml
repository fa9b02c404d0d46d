description: Posts a summary of the last day's GitHub events to Slack.
entry: digest:run
skills: [digest]
