"""What an execution waits for, and whether it can park: give up its task until a wait is over."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

from routesapp.runtime.branches import in_step, setting
from routesapp.runtime.events import Wanted

LONG_SLEEP = 60.0  # seconds from which a sleep parks; a shorter one is cheaper than a replay

_timer_owner: ContextVar["Activity | None"] = ContextVar("timer_owner", default=None)


@dataclass(frozen=True, slots=True)
class Awaited:
    """One thing that an execution waits for."""

    key: str
    kind: Literal["person", "event", "time"]
    until: float  # the time of day at which it is over at the latest
    parks: bool = True  # False for a wait that is no reason to park, though it lasts if parked
    shown: bool = True  # False for a mere timeout on something else
    wanted: Wanted | None = None  # of a wait for an event
    why: str = ""  # for a wait on a time that is no sleep, a sentence that says what it is


class Activity:
    """Which of an execution's effects are busy, and which only wait."""

    def __init__(self, idle: Callable[[], None]) -> None:
        """`idle` is called after each change that leaves nothing busy, and a wait to park on."""
        self.changes = 0
        self.awaited: dict[str, Awaited] = {}
        self._reasons_to_park = 0
        self._busy: set[Hashable] = set()
        self._idle = idle

    def resume(self, key: Hashable) -> None:
        self._busy.add(key)
        self.changes += 1

    def rest(self, key: Hashable) -> None:
        self._busy.discard(key)
        self.changes += 1
        if self._reasons_to_park and not self._busy:
            self._idle()

    @contextmanager
    def busy(self, key: Hashable) -> Iterator[None]:
        self.resume(key)
        try:
            yield
        finally:
            self.rest(key)

    @contextmanager
    def waiting(self, wait: Awaited) -> Iterator[None]:
        """Inside the effect with the wait's key: the execution may park while this block runs."""
        self.awaited[wait.key] = wait
        self._reasons_to_park += wait.parks
        self.rest(wait.key)
        try:
            with setting(_timer_owner, None):
                yield
        finally:
            del self.awaited[wait.key]
            self._reasons_to_park -= wait.parks
            self.resume(wait.key)

    def watching_timers(self) -> AbstractContextManager[None]:
        """Timers that are set in this block, or in tasks that it starts, are this execution's."""
        return setting(_timer_owner, self)

    def would_stop_a_timer(self) -> bool:
        """Whether parking would stop a timer that is no wait: asyncio's own, or `maxWallMs`.

        Such timers stop while a person is waited for. For any other wait they must run on, so the
        execution keeps its task.
        """
        if any(wait.kind == "person" for wait in self.awaited.values()):
            return False
        timers = getattr(asyncio.get_running_loop(), "_scheduled", ())  # asyncio has no public way
        contexts = (timer._context for timer in timers if not timer.cancelled())
        return any(c.get(_timer_owner) is self and not c.get(in_step) for c in contexts)
