"""Owns an execution's row: its life cycle, its waits and what people do to it."""
