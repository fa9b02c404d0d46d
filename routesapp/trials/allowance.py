"""Holds a trial to its --max-cost."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from routesapp.runtime.spent import NOTHING, Spent


class TrialStopped(Exception):
    """No further request may be sent. The message says why."""


class Allowance:
    """Requests overlap only while the limit has room for all of them at the dearest price so far.

    So the first request goes alone, as do the last ones, and the limit is passed by about one.
    """

    def __init__(self, dollars: float) -> None:
        self.spent = NOTHING
        self.stopped: str | None = None
        self.broke_off: str | None = None  # the same, if the cause was not the limit
        self._dollars = dollars
        self._dearest: float | None = None
        self._in_flight = 0
        self._change = asyncio.Condition()

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        async with self._change:
            await self._change.wait_for(self._has_room)
            if (self.spent.cost or 0) >= self._dollars:
                self.stopped = self.stopped or "it reached --max-cost"
            if self.stopped:
                raise TrialStopped(self.stopped)
            self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            async with self._change:
                self._change.notify_all()

    def charge(self, spent: Spent) -> None:
        if spent:
            self.spent += spent
            self._dearest = max(self._dearest or 0, spent.cost or 0)

    def _has_room(self) -> bool:
        if not self._in_flight or self._dearest is None:
            return not self._in_flight
        return (self.spent.cost or 0) + (self._in_flight + 1) * self._dearest <= self._dollars
