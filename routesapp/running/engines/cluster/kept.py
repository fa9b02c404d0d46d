"""Jobs that the elected node runs itself, straight from the commit that admits them.

Through the queue, a job takes a notification, a fetch on every node and five more commits before
its slots are free again. That is several times what a quick HTTP call takes, and an agent with a
small `concurrency` pays it for every few calls. A kept job still has a row, which names this
node's worker, so its executions are taken over like any others if the node dies.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

from django.db import transaction

from routesapp.bus import sql
from routesapp.bus.background import finish_or_cancel
from routesapp.bus.writer import Unavailable, writer
from routesapp.executions import recovery
from routesapp.executions.admitted import AdmittedExecution
from routesapp.running.runner import Runner

MOST = 8  # jobs in flight; beyond that the calls are slow or many, and are worth sharing out
QUEUE = "kept"  # no worker reads it

_INSERT = (
    "INSERT INTO procrastinate_jobs (queue_name, task_name, args, status, worker_id)"
    f" SELECT '{QUEUE}', 'run', %s, 'doing', id FROM procrastinate_workers WHERE id = %s"
    " FOR KEY SHARE RETURNING id"
)
_DELETE = f"DELETE FROM procrastinate_jobs WHERE queue_name = '{QUEUE}' AND worker_id = %s"


class KeptJobs:
    def __init__(self, runner: Runner) -> None:
        self.worker_id: int | None = None  # None while this node takes no jobs
        self._runner = runner
        self._running: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def has_room(self) -> bool:
        return self.worker_id is not None and len(self._running) < MOST

    def keep(self, executions: Sequence[AdmittedExecution]) -> bool:
        """In the admitting transaction. False if this node has been taken for dead."""
        args = json.dumps({"claims": _claims(executions)})
        for (job,) in sql.query(_INSERT, [args, self.worker_id]):
            transaction.on_commit(partial(self._hand_over, job, executions))
            return True
        return False

    async def delete_finished(self) -> None:
        """Also the row of a job whose commit went through unanswered, so that it is run again."""
        statement = f"{_DELETE} AND id <> ALL(%s::bigint[])"
        await writer.run(lambda: sql.query(statement, [self.worker_id, list(self._running)]))

    async def finish(self, seconds: float | None = None) -> None:
        """Keep no more, and wait for those in flight. After so long, queue them again."""
        self.worker_id = None
        await finish_or_cancel(self._tasks, seconds)

    def _hand_over(self, job: int, executions: Sequence[AdmittedExecution]) -> None:
        self._running.add(job)
        self._runner.pool.loop.call_soon_threadsafe(self._start, job, executions)

    def _start(self, job: int, executions: Sequence[AdmittedExecution]) -> None:
        task = asyncio.create_task(self._run(executions))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: self._running.discard(job))

    async def _run(self, executions: Sequence[AdmittedExecution]) -> None:
        async with handing_back(_claims(executions)):
            await asyncio.gather(*map(self._runner.run, executions), return_exceptions=True)


@asynccontextmanager
async def handing_back(claims: dict[str, int]) -> AsyncIterator[None]:
    """If a job is cancelled in this block, as its node stops, its executions are queued again."""
    try:
        yield
    except asyncio.CancelledError:
        with suppress(Unavailable):  # then the elected node takes them back, as after a crash
            await writer.run(recovery.hand_back, claims)
        raise


def _claims(executions: Sequence[AdmittedExecution]) -> dict[str, int]:
    return {execution.id: execution.claim for execution in executions}
