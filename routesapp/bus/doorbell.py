"""Tells the routing node that the tables hold new work.

A ring only saves waiting for the next poll, so one that nobody hears loses nothing.
"""

from collections.abc import Callable

listeners: list[Callable[[], None]] = []  # a running node adds itself; called from any thread


def ring() -> None:
    for listener in listeners:
        listener()
