description: Has the assistant review a pull request's diff. Skips drafts and bots.
entry: github_bot:review
skills: [review_pull]
