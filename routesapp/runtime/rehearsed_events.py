"""The events of a Rehearsal. They arrive by the loop's clock, so in virtual time if it has that."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from routesapp.runtime.events import Span, Wanted, too_many
from routesapp.runtime.values import Event, VerbError

Arrival = Event | tuple[float, Event]  # at once, or so many seconds after the start


class RehearsedEvents:
    def __init__(self, stored: Sequence[Event], arrivals: Sequence[Arrival]) -> None:
        self._loop = asyncio.get_running_loop()
        self._clock_offset = time.time() - self._loop.time()
        self._stored = sorted(stored, key=lambda event: event.received_at)
        self._not_yet_given: list[Event] = []
        self._arrived = asyncio.Event()
        timed = [(0.0, one) if isinstance(one, Event) else one for one in arrivals]
        self._coming = sorted(
            ((self._loop.time() + seconds, event) for seconds, event in timed),
            key=lambda pair: pair[0],
        )

    def add(self, event: Event) -> None:
        """Store an event that arrives at this moment."""
        self._take_in_due()
        self._store(event, self._loop.time())
        self._arrived.set()
        self._arrived = asyncio.Event()

    async def wait_for(self, wanted: Wanted, timeout: float) -> Event | None:
        deadline = self._loop.time() + timeout
        while (event := self._take(wanted)) is None and self._loop.time() < deadline:
            next_at = min(self._coming[0][0], deadline) if self._coming else deadline
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_at):
                    await self._arrived.wait()
        return event

    def read(self, wanted: Wanted, span: Span, limit: int) -> list[Event]:
        self._take_in_due()
        since, until = span.at(self._clock_offset + self._loop.time())
        matching = filter(wanted.matches, self._stored)
        found = [event for event in matching if since <= event.received_at.timestamp() < until]
        if len(found) > limit:
            raise VerbError(too_many(wanted, limit))
        return found

    def _take(self, wanted: Wanted) -> Event | None:
        self._take_in_due()
        if event := next(filter(wanted.matches, self._not_yet_given), None):
            self._not_yet_given.remove(event)
        return event

    def _take_in_due(self) -> None:
        while self._coming and self._coming[0][0] <= self._loop.time():
            at, event = self._coming.pop(0)
            self._store(event, at)

    def _store(self, event: Event, at: float) -> None:
        event = replace(event, received_at=datetime.fromtimestamp(self._clock_offset + at, UTC))
        self._stored.append(event)
        self._not_yet_given.append(event)
