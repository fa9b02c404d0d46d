"""Every node's side: a Procrastinate worker that runs jobs, and outlasts the database's absence.

The stock worker stops at its first failed query, which would cut every call in flight.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import procrastinate
import psycopg
import psycopg_pool
from procrastinate.contrib.django.utils import connector_params
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job, Notification, Status
from procrastinate.manager import JobManager, NotificationCallback

from routesapp.bus.background import every, supervised
from routesapp.bus.writer import writer
from routesapp.executions import admitted
from routesapp.registrar import live
from routesapp.running.engines.cluster.engine import SILENCE, TASK
from routesapp.running.engines.cluster.kept import QUEUE, KeptJobs, handing_back
from routesapp.running.runner import Runner

HEARTBEAT = 1.0
POLL = 0.2  # seconds; for when notifications do not arrive
UNLIMITED = 1_000_000  # admission has already applied each agent's `concurrency`


async def run_jobs(runner: Runner, kept: KeptJobs, drain: float) -> None:
    """Until cancelled. Jobs then get `drain` seconds, and what is left is queued again."""
    connector = procrastinate.PsycopgConnector(
        pool_factory=_pool, kwargs=connector_params("default"), configure=_autocommit
    )
    app = procrastinate.App(connector=connector)
    app.job_manager = manager = _PatientManager(connector, kept)

    @app.task(name=TASK)
    async def run(claims: dict[str, int]) -> None:
        async with handing_back(claims):
            claimed = await writer.submit_retrying(_still_claimed, claims)
            await asyncio.gather(*map(runner.run, claimed), return_exceptions=True)

    async with (
        app.open_async(),
        supervised(every(HEARTBEAT, manager.beat), every(HEARTBEAT, kept.delete_finished)),
    ):
        worker = asyncio.create_task(_work(app, drain))
        try:
            await asyncio.wait([worker])
        finally:
            worker.cancel()
            await kept.finish(drain)
            with suppress(asyncio.CancelledError):
                await worker


async def _work(app: procrastinate.App, drain: float) -> None:
    await app.run_worker_async(
        concurrency=UNLIMITED,
        delete_jobs="always",
        fetch_job_polling_interval=POLL,
        abort_job_polling_interval=UNLIMITED,  # a run is stopped through its claim
        update_heartbeat_interval=UNLIMITED,  # its own heartbeat stops before the jobs do
        stalled_worker_timeout=10 * SILENCE,  # the elected node judges that sooner
        shutdown_graceful_timeout=drain,
        install_signal_handlers=False,
    )


def _still_claimed(jobs: list[dict[str, int]]) -> list[list[admitted.AdmittedExecution]]:
    found = {(w.id, w.claim): w for w in admitted.load([id_ for claims in jobs for id_ in claims])}
    return [[found[claim] for claim in claims.items() if claim in found] for claims in jobs]


def _pool(*, check: object, **options: Any) -> psycopg_pool.AsyncConnectionPool:
    """Without the check before each query, and without a backoff that outlasts an outage."""
    return psycopg_pool.AsyncConnectionPool(min_size=2, timeout=1, reconnect_timeout=1, **options)


async def _autocommit(connection: psycopg.AsyncConnection) -> None:
    await connection.set_autocommit(True)


class _PatientManager(JobManager):
    def __init__(self, connector: procrastinate.BaseConnector, kept: KeptJobs) -> None:
        super().__init__(connector)
        self._kept = kept
        self._running: set[int | None] = set()
        self._unsure = False  # a query failed, and may or may not have been committed
        self._notified = False
        self._worker_id: int | None = None

    async def fetch_job(self, queues: Iterable[str] | None, worker_id: int) -> Job | None:
        try:
            if self._unsure:
                self._unsure = False
                await self._delete_strays(worker_id)
            job, self._notified = None, True
            while not job and self._notified:  # the worker forgets one that comes during a fetch
                self._notified = False
                job = await super().fetch_job([live.current().hash], worker_id)
        except ConnectorException:
            self._unsure = True
            return None
        if job:
            self._running.add(job.id)
        return job

    async def finish_job(self, job: Job, status: Status, delete_job: bool) -> None:
        try:
            await super().finish_job(job, status, delete_job)
        except ConnectorException:
            self._unsure = True
        self._running.discard(job.id)

    async def _delete_strays(self, worker_id: int) -> None:
        """Jobs that the table gives to this worker, and that it does not run."""
        await self.connector.execute_query_async(
            "DELETE FROM procrastinate_jobs WHERE status = 'doing' AND worker_id = %(worker)s"
            f" AND queue_name <> '{QUEUE}' AND id <> ALL(%(running)s::bigint[])",
            worker=worker_id,
            running=list(self._running),
        )

    async def register_worker(self) -> int:
        self._worker_id = self._kept.worker_id = await super().register_worker()
        return self._worker_id

    async def beat(self) -> None:
        """Record that this worker is alive, and register it again if it was taken for dead."""
        if self._worker_id is None:
            return
        with suppress(ConnectorException):
            await self.connector.execute_query_async(
                "INSERT INTO procrastinate_workers (id) OVERRIDING SYSTEM VALUE VALUES (%(id)s)"
                " ON CONFLICT (id) DO UPDATE SET last_heartbeat = now()",
                id=self._worker_id,
            )

    async def unregister_worker(self, worker_id: int) -> None:
        await self._kept.finish()
        self._worker_id = None
        with suppress(ConnectorException):
            await super().unregister_worker(worker_id)

    async def listen_for_jobs(
        self, *, on_notification: NotificationCallback, queues: Iterable[str] | None = None
    ) -> None:
        async def note(*, channel: str, notification: Notification) -> None:
            self._notified = True
            await on_notification(channel=channel, notification=notification)

        while True:
            with suppress(ConnectorException):
                await super().listen_for_jobs(on_notification=note, queues=queues)
            await asyncio.sleep(HEARTBEAT)
