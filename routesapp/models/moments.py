"""Time and ids as the tables hold them.

A moment is seconds since the epoch, so that windows and deadlines are plain arithmetic in Python
and in both databases.
"""

import itertools
import secrets
import time
from collections.abc import Callable
from datetime import UTC, datetime

clock: Callable[[], float] = time.time  # the one source of the time; tests put their own here

JUMP = 1.0  # seconds by which the clock must be moved for it to count as a jump
BELIEVED_AFTER = 600.0  # seconds that a jump must last before a SteadyClock follows it

_process = secrets.token_hex(5)
_counter = itertools.count()


def now() -> float:
    return clock()


class SteadyClock:
    """The time of day, except that it follows a jump only once that has lasted for a while.

    So a clock that is wrong for a moment, and is then corrected, goes unnoticed.
    """

    def __init__(self, read: Callable[[], float] = now) -> None:
        self._read = read
        self._offset = read() - time.monotonic()
        self._jumped_at: float | None = None

    def now(self) -> float:
        ticks = time.monotonic()
        offset = self._read() - ticks
        jumped_at = self._jumped_at or ticks
        if abs(offset - self._offset) <= JUMP or ticks - jumped_at >= BELIEVED_AFTER:
            self._offset, self._jumped_at = offset, None
        else:
            self._jumped_at = jumped_at
        return ticks + self._offset


class ClockWatch:
    """Notices that the clock was set back, which leaves every time reckoned before too late."""

    def __init__(self) -> None:
        self.last = now()

    def went_back(self) -> bool:
        """Read the clock into `last`, and say whether it has jumped back since the last call."""
        before, self.last = self.last, now()
        return self.last < before - JUMP


_id_clock = SteadyClock(time.time)


def iso(moment: float | None) -> str | None:
    if moment is None:
        return None
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def new_id() -> str:
    """A unique id that sorts by creation, which keeps indexes compact and lists in order."""
    return f"{int(_id_clock.now() * 1e6):013x}{next(_counter) & 0xFFF:03x}{_process}"
