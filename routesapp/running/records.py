"""What a running execution stores. Every write is refused once its claim has passed on."""

import json
import time
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from routesapp.bus import sql
from routesapp.bus.writer import writer
from routesapp.executions import waits
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.progress import Progress, store
from routesapp.models import Checkpoint
from routesapp.runtime.entries import Entry
from routesapp.runtime.parking import Awaited

T = TypeVar("T")


class Fenced(Exception):
    """The execution was interrupted, or given to another node, since this run began."""


class Records:
    """One run's way to the tables, and its journal's store."""

    def __init__(self, execution: AdmittedExecution, *, lazy: bool) -> None:
        """`lazy` is for a single call, whose answer can be committed with the result."""
        self.execution = execution
        self.began = time.monotonic()
        self.progress = Progress()
        self._lazy = lazy

    async def write(self, entries: list[Entry]) -> None:
        self.progress.entries += entries
        if not self._lazy:
            await self.flush()

    async def flush(self) -> None:
        await self.fenced(lambda: None)

    async def fenced(self, write: Callable[[], T]) -> T:
        """Store the progress so far, and make one more write with it."""
        return await writer.run_retrying(_if_claimed, self.execution, self.take_progress(), write)

    def take_progress(self) -> Progress:
        progress, self.progress = self.progress, Progress()
        return progress

    def spend(self, agent: str, tokens: int) -> None:
        if tokens:
            self.progress.tokens[agent] = self.progress.tokens.get(agent, 0) + tokens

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


def _if_claimed(execution: AdmittedExecution, progress: Progress, write: Callable[[], T]) -> T:
    if not sql.query(
        "UPDATE routesapp_execution SET total_tokens = total_tokens + %s,"
        " crashes = CASE WHEN %s THEN 0 ELSE crashes END WHERE id = %s AND claim = %s RETURNING id",
        [sum(progress.tokens.values()), bool(progress.entries), execution.id, execution.claim],
    ):
        raise Fenced("the execution is no longer this run's")
    store([(execution, progress)])
    return write()
