"""A limit on how many calls are in flight."""

import asyncio
import logging
from collections import deque

log = logging.getLogger(__name__)

CALLS_IN_FLIGHT = 2000  # in one process, over all agents


class Gate:
    """A first-in, first-out semaphore that can be resized, and says when it starts to queue."""

    def __init__(self, name: str, limit: int) -> None:
        self.name = name
        self.limit = limit
        self.inside = 0
        self._queue: deque[asyncio.Future[None]] = deque()

    def resize(self, limit: int) -> None:
        self.limit = limit
        self._let_in()

    @property
    def has_room(self) -> bool:
        return self.inside < self.limit and not self._queue

    async def __aenter__(self) -> None:
        if self.has_room:
            self.inside += 1
            return
        if not self._queue:
            log.info("%s: %d calls in flight, its limit; more will queue", self.name, self.limit)
        place = asyncio.get_running_loop().create_future()
        self._queue.append(place)
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():
                self._leave()
            raise

    async def __aexit__(self, *exception: object) -> None:
        self._leave()

    def _leave(self) -> None:
        self.inside -= 1
        self._let_in()

    def _let_in(self) -> None:
        while self._queue and self.inside < self.limit:
            if not (place := self._queue.popleft()).cancelled():
                self.inside += 1
                place.set_result(None)
