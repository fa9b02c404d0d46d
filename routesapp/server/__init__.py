"""Hosting: Daphne and the background tasks of one process."""
