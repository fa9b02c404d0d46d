model: openai:scripted
baseUrl: http://model.invalid/v1
skills: [work, {name: deploy, destructive: true}]
team: [plain, asker]
mcp:
  - url: http://tools.invalid/mcp
approveTools: [erase]
