description: Has the assistant answer a comment that mentions it, and remember the thread.
entry: github_bot:answer
skills: [answer_mention]
