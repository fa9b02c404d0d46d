"""Real parts for tests: a node in this process, a server in another, and a stand-in agent."""
