"""Gives an execution back what it learnt before, in the order in which it learnt it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from routesapp.runtime.entries import Entry

SETTLE_TICKS = 16
PATIENCE = 10.0  # seconds that a recipe may be slower on replay than twice its first run


async def settle() -> None:
    """Let whatever a result woke run on to its next verb, before another result arrives.

    The same pause follows each result in a first run and in a replay, so joins and budgets are
    decided the same way in both.
    """
    runnable = getattr(asyncio.get_running_loop(), "_ready", True)  # asyncio has no public way
    for _ in range(SETTLE_TICKS):
        if not runnable:
            return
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
        self._waiting = 0
        self._acts = 0
        self._excuses = 0
        self._change = asyncio.Event()
        self.finished = asyncio.Event()

    def has(self, key: str) -> bool:
        return key in self._entries

    def unasked(self) -> str | None:
        """The first thing recorded that this run has not asked for."""
        return next((key for key in self._entries if key not in self._asked), None)

    def acted(self) -> None:
        self._acts += 1
        self._change.set()

    def excuse(self, more: int) -> None:
        """Count waits that are not the recipe's doing. Nothing is given back during one."""
        self._excuses += more
        self._change.set()

    async def take(self, key: str, digest: str) -> Any:
        """The recorded value, once every earlier one has been given back."""
        future = asyncio.get_running_loop().create_future()
        if self._entries[key].digest.startswith(digest):
            self._asked[key] = future
            self._change.set()
        else:
            self._diverged(f"{key} is asked with other input than was recorded")
        return await self._wait(future)

    async def hold(self) -> None:
        """Keep something new from starting until everything recorded has been given back."""
        await self._wait(self.finished.wait())

    async def _wait(self, awaitable: Awaitable[Any]) -> Any:
        self._waiting += 1
        try:
            return await awaitable
        finally:
            self._waiting -= 1

    async def run(self) -> None:
        await settle()
        for entry in self._entries.values():
            while not self._due(entry):
                if await self._stalled_at(entry):
                    return self._diverged(f"it never gets to {entry.key}, which was recorded next")
            self._delivered(entry)
            if not (future := self._asked[entry.key]).done():
                future.set_result(entry.value)
            await settle()
        return self.finished.set()

    def _due(self, entry: Entry) -> bool:
        """It is asked for, and the recipe has come as far as it had when this first arrived."""
        return entry.key in self._asked and self._acts >= entry.acts and not self._excuses

    async def _stalled_at(self, entry: Entry) -> bool:
        self._change.clear()
        try:
            async with asyncio.timeout(2 * entry.elapsed + PATIENCE):
                await self._change.wait()
        except TimeoutError:
            await settle()  # the time may have gone to another recipe that blocked this loop
            return bool(self._waiting) and not self._excuses and not self._change.is_set()
        await settle()
        return False
