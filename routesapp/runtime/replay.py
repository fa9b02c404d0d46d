"""Gives an execution back what it learnt before, in the order in which it learnt it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

SETTLE_TICKS = 16
PATIENCE = 2.0  # seconds that a recipe may be slower on replay than twice its first run


@dataclass(slots=True)
class Entry:
    key: str
    value: Any
    # An effect's place in the order matters; a note's does not. A retry keeps `success` effects.
    kind: Literal["note", "effect", "success"] = "note"
    digest: str = ""  # of what was asked
    at: float = 0.0
    elapsed: float = 0.0  # the execution's running time so far
    lead: float = 0.0  # how long after the entry before it this one was asked for


async def settle() -> None:
    """Let whatever a result woke run on to its next verb, before another result arrives.

    The same pause follows each result in a first run and in a replay, so the branches of a
    `gather` interleave the same way in both.
    """
    for _ in range(SETTLE_TICKS):
        await asyncio.sleep(0)


class Replay:
    def __init__(
        self,
        entries: Sequence[Entry],
        delivered: Callable[[Entry], None],
        diverged: Callable[[str], None],
    ) -> None:
        self._entries = {entry.key: entry for entry in entries}
        self._delivered = delivered
        self._diverged = diverged
        self._asked: dict[str, asyncio.Future[Any]] = {}
        self._waiting: list[str] = []
        self._arrival = asyncio.Event()
        self.finished = asyncio.Event()
        self.excuses = 0  # waits that are not the recipe's doing

    def has(self, key: str) -> bool:
        return key in self._entries

    async def take(self, key: str, digest: str, *, timer: bool) -> Any:
        """The recorded value, once every earlier one has been given back."""
        future = asyncio.get_running_loop().create_future()
        if self._entries[key].digest == digest:
            self._asked[key] = future
            self._arrival.set()
        else:
            self._diverged(f"{key} is asked with other input than was recorded")
        return await self._wait(key, future, timer)

    async def hold(self, key: str, *, timer: bool) -> None:
        """Keep something new from starting until everything recorded has been given back."""
        await self._wait(key, self.finished.wait(), timer)

    async def _wait(self, key: str, awaitable: Any, timer: bool) -> Any:
        if timer:  # a timer beside a slow recipe is no sign that the recipe is stuck
            return await awaitable
        self._waiting.append(key)
        try:
            return await awaitable
        finally:
            self._waiting.remove(key)

    async def run(self) -> None:
        for entry in self._entries.values():
            while entry.key not in self._asked:
                if await self._stalled_at(entry):
                    self._diverged(f"{entry.key} was recorded next, not {self._waiting[0]}")
                    return
            self._delivered(entry)
            if not (future := self._asked.pop(entry.key)).done():
                future.set_result(entry.value)
            await settle()
        self.finished.set()

    async def _stalled_at(self, entry: Entry) -> bool:
        self._arrival.clear()
        try:
            async with asyncio.timeout(2 * entry.lead + PATIENCE):
                await self._arrival.wait()
        except TimeoutError:
            await settle()  # the time may have gone to another recipe that blocked this loop
            return bool(self._waiting) and not self.excuses and entry.key not in self._asked
        return False
