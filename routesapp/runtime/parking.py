"""Whether an execution waits only for people, and so can give up its task and its slot."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager


class Activity:
    def __init__(self, idle: Callable[[], None]) -> None:
        """`idle` is called after each change that leaves a person to wait for and nothing busy."""
        self.changes = 0
        self.timers: dict[str, float] = {}
        self._people: dict[str, float] = {}
        self._busy: set[Hashable] = set()
        self._idle = idle

    def resume(self, key: Hashable) -> None:
        self._busy.add(key)
        self.changes += 1

    def rest(self, key: Hashable) -> None:
        self._busy.discard(key)
        self.changes += 1
        if self._people and not self._busy:
            self._idle()

    @contextmanager
    def busy(self, key: Hashable) -> Iterator[None]:
        self.resume(key)
        try:
            yield
        finally:
            self.rest(key)

    def awaiting_person(self, key: str, until: float) -> AbstractContextManager[None]:
        """Inside an effect: the execution may park while this block waits."""
        return self._waiting(self._people, key, until)

    def timing(self, key: str, until: float) -> AbstractContextManager[None]:
        return self._waiting(self.timers, key, until)

    def next_deadline(self) -> float:
        return min([*self._people.values(), *self.timers.values()])

    @contextmanager
    def _waiting(self, deadlines: dict[str, float], key: str, until: float) -> Iterator[None]:
        deadlines[key] = until
        self.rest(key)
        try:
            yield
        finally:
            del deadlines[key]
            self.resume(key)
