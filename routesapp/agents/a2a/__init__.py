"""`kind: a2a`: an agent that speaks the Agent2Agent protocol, 1.0 or 0.3."""
