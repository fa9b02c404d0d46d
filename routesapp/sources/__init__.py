"""Where events come from and replies go: one module per kind."""
