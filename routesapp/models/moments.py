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

_process = secrets.token_hex(5)
_counter = itertools.count()


def now() -> float:
    return clock()


def iso(moment: float | None) -> str | None:
    if moment is None:
        return None
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def new_id() -> str:
    """A unique id that sorts by creation, which keeps indexes compact and lists in order."""
    return f"{time.time_ns() // 1000:013x}{next(_counter) & 0xFFF:03x}{_process}"
