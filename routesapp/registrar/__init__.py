"""Rows to files, files to rows, and the history of both."""
