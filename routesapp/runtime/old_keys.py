"""Keeps the keys of a version 1 journal that was written under Python 3.11.

There `asyncio.wait_for` started a task, so what it waited for had a branch of its own:

    root#1:step()#1:step:save#1     version 1 under Python 3.11: the "old" key
    root#1:step:save#1              everywhere else: the "usual" key

A journal does not say which Python wrote it. So a replay makes both keys, and at the first place
where they differ it takes the kind that the journal holds, and keeps to that kind. Questions,
destructive calls and retries are found by their keys, so such an execution never changes kind.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence

from routesapp.runtime.branches import Branch
from routesapp.runtime.entries import Entry


class OldKeys:
    """Tells from one execution's journal which kind of key its turns use."""

    def __init__(
        self, recorded: Sequence[Entry], kept: Sequence[Entry], last_given: Callable[[], str]
    ) -> None:
        """`last_given` gives the key of the latest effect that the run has had, or "" if none."""
        keys = dict.fromkeys(["", *(entry.key for entry in [*recorded, *kept])])
        self._places = {key: place for place, key in enumerate(keys)}
        self._last_given = last_given
        # A retry keeps no timeout, so only the execution's own entries tell of those.
        self._own = len(recorded) if any(entry.version == 1 for entry in recorded) else 0

    def fitting(self, trunk: Branch) -> Branch:
        """The branch that a recipe's turn starts in."""
        return _Both(trunk, trunk.copy(), _Choice(self)) if len(self._places) > 1 else trunk

    def are_old(self, usual: str, old: str) -> bool | None:
        """What the first two keys that differ say about the rest. None if they say nothing yet."""
        if usual.rpartition(":")[2].startswith("timeout#"):
            return self._is_ahead(old) or self._is_ahead(f"{old}:deadline") or None
        # Every other verb begins with an act, which is always stored. If the journal holds both
        # keys, the later one belongs to something that the recipe does later.
        return self._place(old) < self._place(usual)

    def _is_ahead(self, key: str) -> bool:
        """A join's timeout is stored only if it comes. One that is behind was an earlier join's."""
        return self._place(self._last_given()) < self._place(key) <= self._own

    def _place(self, key: str) -> float:
        return self._places.get(key, math.inf)


class _Choice:
    """Which kind of key one turn uses."""

    def __init__(self, journal: OldKeys) -> None:
        self._journal = journal
        self._old: bool | None = None

    def between(self, usual: str, old: str) -> str:
        if self._old is None and usual != old:
            self._old = self._journal.are_old(usual, old)
        return old if self._old else usual


class _Both(Branch):
    """Counts keys in both ways, and gives the one that its journal has."""

    def __init__(self, usual: Branch, old: Branch, choice: _Choice) -> None:
        super().__init__(usual.name, usual.adopt)
        self._usual, self._old, self._choice = usual, old, choice

    def next_key(self, name: str) -> str:
        return self._choice.between(self._usual.next_key(name), self._old.next_key(name))

    def child(self, name: str) -> Branch:
        return _Both(self._usual.child(name), self._old.child(name), self._choice)

    def inside_wait_for(self, work: Awaitable[object]) -> Branch:
        # asyncio wraps any other awaitable in a coroutine of this name.
        name = getattr(work, "__name__", "task") if asyncio.iscoroutine(work) else "_wrap_awaitable"
        return _Both(self._usual, self._old.child(name), self._choice)
