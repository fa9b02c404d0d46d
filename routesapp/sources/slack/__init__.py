"""Slack: the Events API in, messages out."""
