"""Saving, renaming and deleting a route, agent or source, with all that depends on it."""
