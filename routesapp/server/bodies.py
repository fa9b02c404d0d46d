"""Bounds the bytes of all the request bodies that a server holds.

A large body is received into a temporary file, and then waits for its turn to be read into
memory. A small one never waits, so large ones cannot starve it.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from routesapp.bus.limits import HOOK_BODY_LIMIT, MB

ARRIVING_IN_MEMORY = 32 * MB  # of small bodies; past this, they too are received into files
ARRIVING = 512 * MB  # of large bodies, received and not yet read; past this, 503
BEING_HANDLED = HOOK_BODY_LIMIT  # of large bodies in the application, which makes several copies

Start = Callable[[], asyncio.Future[Any] | None]  # gives the task that handles a body, if any


class Bodies:
    def __init__(self) -> None:
        self.arriving_in_memory = 0
        self.arriving = 0
        self._being_handled: dict[object, int] = {}  # each body's size, by its task
        self._waiting: deque[tuple[int, Start]] = deque()

    @property
    def has_memory(self) -> bool:
        return self.arriving_in_memory < ARRIVING_IN_MEMORY

    @property
    def overflowing(self) -> bool:
        return self.arriving > ARRIVING

    def handle_in_turn(self, size: int, start: Start) -> None:
        self._waiting.append((size, start))
        self._start_those_that_fit()

    def _start_those_that_fit(self) -> None:
        while self._waiting and self._waiting[0][0] <= self._room():
            size, start = self._waiting.popleft()
            if task := start():
                self._being_handled[task] = size
                task.add_done_callback(self.release)

    def _room(self) -> int:
        return BEING_HANDLED - sum(self._being_handled.values())

    def release(self, task: object) -> None:
        """End a task's turn. One that goes on to wait for long does so as soon as it can."""
        self._being_handled.pop(task, None)
        self._start_those_that_fit()
