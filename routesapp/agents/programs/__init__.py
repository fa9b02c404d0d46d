"""The kinds of agent that are a program on the server: `command` and `acp`."""
