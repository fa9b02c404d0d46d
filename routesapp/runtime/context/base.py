"""What every verb of `ctx` needs: its turn, and a way to be noted and counted."""

import asyncio
from typing import NoReturn

from routesapp.runtime.budget import Unit
from routesapp.runtime.turn import Turn
from routesapp.runtime.values import (
    LimitReached,
    Request,
    Result,
)


class Verbs:
    def __init__(self, turn: Turn, request: Request) -> None:
        self.request = request
        self.runtime = turn.runtime
        self._turn = turn
        self._host = turn.tree.host
        self._journal = turn.tree.journal

    def _act(self, what: str) -> None:
        """Note a verb that only waits or reads. In a turn that has ended, cancel it instead."""
        if self._turn.over:
            raise asyncio.CancelledError
        self._turn.act(what)

    def _use(self, unit: Unit) -> None:
        """Count a verb against the budget, and end the turn if that is used up."""
        try:
            self._turn.use(unit)
        except LimitReached as reached:
            self._end_at(reached.limit)

    def _end_at(self, limit: str) -> NoReturn:
        """End the turn as `incomplete` at once, so that no `except` in the recipe can carry on."""
        handle = self._turn.handle
        if not self._turn.over:
            self._turn.tree.abort(handle, Result("incomplete", handle.partial, limit=limit))
        raise asyncio.CancelledError from None
