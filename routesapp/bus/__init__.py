"""Storing events, and telling listeners about them."""
