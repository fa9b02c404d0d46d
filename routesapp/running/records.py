"""What a running execution stores. Every write is refused once its claim has passed on."""

import json
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from routesapp.bus import sql
from routesapp.bus.writer import writer
from routesapp.executions import spending, waits
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.progress import Progress, store
from routesapp.executions.spending import Charge
from routesapp.models import Checkpoint
from routesapp.runtime.entries import Entry
from routesapp.runtime.parking import Awaited
from routesapp.runtime.spent import Spent

T = TypeVar("T")


class Fenced(Exception):
    """The execution was interrupted, or given to another node, since this run began."""


class Records:
    """Stores what one run writes, its journal included, as long as it holds its claim."""

    def __init__(self, execution: AdmittedExecution, *, lazy: bool) -> None:
        """`lazy` is for a single call, whose answer can be committed with the result."""
        self.execution = execution
        self.began = time.monotonic()
        self.progress = Progress()
        self._lazy = lazy
        self._charges: SimpleQueue[Charge] = SimpleQueue()

    async def write(self, entries: list[Entry]) -> None:
        self.progress.entries += entries
        if not self._lazy:
            await self.flush()

    async def flush(self) -> None:
        await self.fenced(lambda: None)

    async def fenced(self, write: Callable[[], T]) -> T:
        """Store the progress so far and call `write` in one transaction, or raise Fenced."""
        written = await writer.run_retrying(
            _if_claimed, self.execution, self.take_progress(), write
        )
        if not written:
            raise Fenced("the execution is no longer this run's")
        return written[0]

    def take_progress(self) -> Progress:
        progress, self.progress = self.progress, Progress()
        progress.charges = self._take_charges()
        return progress

    def charge(self, agent: str, spent: Spent, turns: int = 0) -> None:
        """Count this with the run's next write. Any thread may call."""
        if spent or turns:
            self._charges.put(Charge(self.execution.id, self.execution.route, agent, spent, turns))

    async def store_charges(self) -> None:
        """Store what the run has spent now, even if its claim has passed on."""
        if charges := self._take_charges():
            await writer.submit_retrying(spending.store_each, charges)

    def _take_charges(self) -> list[Charge]:
        charges = []
        with suppress(Empty):  # another thread took the last one
            while not self._charges.empty():
                charges.append(self._charges.get_nowait())
        return charges

    def checkpoint(self, turn: str, agent: str, call: str, value: Any) -> None:
        Checkpoint.objects.update_or_create(
            execution_id=self.execution.id,
            turn=turn,
            defaults={"agent": agent, "call": call, "value_json": json.dumps(value)},
        )

    def abandon(self, turn: str) -> None:
        Checkpoint.objects.filter(execution_id=self.execution.id, turn=turn).update(abandoned=True)

    def show(self, tree_json: str, awaited: Collection[Awaited]) -> None:
        update = "UPDATE routesapp_execution SET tree_json = %s WHERE id = %s"
        sql.query(update, [tree_json, self.execution.id])
        waits.store({self.execution.id: awaited})


def _if_claimed(
    execution: AdmittedExecution, progress: Progress, write: Callable[[], T]
) -> list[T]:
    """Gives what `write` gave, or nothing if the claim has passed on."""
    claimed = sql.query(
        "UPDATE routesapp_execution SET crashes = CASE WHEN %s THEN 0 ELSE crashes END"
        " WHERE id = %s AND claim = %s RETURNING id",
        [bool(progress.entries), execution.id, execution.claim],
    )
    spending.store(progress.charges)
    if not claimed:
        return []
    store([(execution, progress)])
    return [write()]
