description: Applies the label that the triager's verdict names.
entry: github_bot:label
skills: [apply_label]
