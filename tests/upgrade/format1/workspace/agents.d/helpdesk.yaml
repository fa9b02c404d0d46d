model: openai:unscripted
baseUrl: http://model.invalid/v1
skills: [chat]
conversation: subject
