"""How each kind of agent is called: one module per kind."""
