"""Agents that were renamed after an execution began.

A journal's keys and digests hold agents' names, so the execution replays under the names that it
began with. A note lists the renames since, as pairs of an old name and a new one, oldest first.
"""

from routesapp.runtime.journal import Journal

NOTE = "renamed"


def name_now(journal: Journal, agent: str) -> str:
    """The name in the workspace of the agent that the journal knows by this one."""
    for old, new in journal.noted(NOTE) or ():
        agent = new if agent == old else agent
    return agent


def name_then(journal: Journal, agent: str) -> str:
    """The name in the journal of the agent that the workspace knows by this one."""
    for old, new in reversed(journal.noted(NOTE) or ()):
        agent = old if agent == new else agent
    return agent
