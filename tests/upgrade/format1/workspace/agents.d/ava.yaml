model: openai:unscripted
baseUrl: http://model.invalid/v1
skills:
  - work
  - {name: deploy, destructive: true}
  - {name: judge, verdicts: [keep, close]}
