"""What every verb of `ctx` needs: its turn, and a way to be noted and counted."""

import asyncio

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
        """For a verb that only waits, which is of no use to a turn that has ended."""
        if self._turn.over:
            raise asyncio.CancelledError
        self._turn.act(what)

    def _use(self, unit: Unit) -> None:
        """Count a verb. Past its limit the turn ends at once, so that no `except` can carry on."""
        try:
            self._turn.use(unit)
        except LimitReached as reached:
            handle = self._turn.handle
            if not self._turn.over:
                self._turn.tree.abort(
                    handle, Result("incomplete", handle.partial, limit=reached.limit)
                )
            raise asyncio.CancelledError from None
