channels:
  - {platform: slack, channelId: C1, agent: helpdesk}
