"""The elected node's side: defer jobs, and take back the executions that no live node runs.

A job names executions and the claims they were admitted with. Its queue is the hash of the
workspace, so a node that has not yet seen an edit, or has other files, does not take it.
"""

import logging
import time
from typing import Any

from django.db import OperationalError
from procrastinate.contrib.django import app
from procrastinate.exceptions import ConnectorException

from routesapp.bus import feed, sql
from routesapp.executions import admitted, lifecycle, recovery
from routesapp.registrar import live
from routesapp.running.engines.cluster.kept import KeptJobs

log = logging.getLogger(__name__)

TASK = "run"
PER_JOB = 16  # executions that were admitted together share a job, which costs three commits
MOST_KEPT = 64  # executions in a job that the elected node keeps
SILENCE = 10  # seconds without a heartbeat, after which a node is taken for dead
SETTLE = 4.0  # seconds after an election, for heartbeats to resume if the database was away


class ClusterEngine:
    """Runs admitted executions as Procrastinate jobs, for as long as this node stays elected."""

    def __init__(self, kept: KeptJobs) -> None:
        self._kept = kept
        self._elected_at = time.monotonic()

    def start(self, ids: list[str]) -> None:
        if self._kept.has_room:
            ids = self._keep_plain_calls(ids)
        if ids:
            self._defer(ids)

    def _keep_plain_calls(self, ids: list[str]) -> list[str]:
        """Gives the ids of the rest."""
        agents = live.current().agents
        plain = [
            execution
            for execution in admitted.load(ids[:MOST_KEPT])
            if execution.agent in agents and agents[execution.agent].opens_with_request
        ]
        kept = {execution.id for execution in plain} if plain and self._kept.keep(plain) else ()
        return [id_ for id_ in ids if id_ not in kept]

    def _defer(self, ids: list[str]) -> None:
        select = "SELECT id, claim FROM routesapp_execution WHERE id IN ({}) ORDER BY run_at, id"
        claims = sql.query_in(select, ids)
        jobs: list[Any] = [dict(claims[at : at + PER_JOB]) for at in range(0, len(claims), PER_JOB)]
        deferrer = app.configure_task(TASK, queue=live.current().hash)
        try:
            deferrer.batch_defer(*({"claims": job} for job in jobs))
        except ConnectorException as error:
            raise OperationalError(error.__cause__) from error

    def reclaim(self) -> None:
        """Queue again the executions whose node is gone, in the writer's transaction.

        It passes over rows that a paused node may have locked.
        """
        if time.monotonic() - self._elected_at > SETTLE:
            _forget_silent_workers()
        _follow_the_workspace()
        if ids := _requeue_jobless():
            log.warning("%d running executions lost their node, and run again", len(ids))
            recovery.count_crash(ids)
            feed.note("updated", ids)


def _forget_silent_workers() -> None:
    sql.query(
        "DELETE FROM procrastinate_workers WHERE last_heartbeat < now() - %s * interval '1 s'",
        [SILENCE],
    )
    sql.query("DELETE FROM procrastinate_jobs WHERE status = 'doing' AND worker_id IS NULL")


def _follow_the_workspace() -> None:
    """Jobs that were deferred just before an edit wait in a queue that nobody reads any more."""
    sql.query(
        "UPDATE procrastinate_jobs SET queue_name = %s WHERE status = 'todo' AND queue_name <> %s",
        [live.current().hash] * 2,
    )


def _requeue_jobless() -> list[str]:
    rows = sql.query(
        f"SELECT id FROM routesapp_execution WHERE {lifecycle.IN_A_TASK}"
        " AND (id, claim) NOT IN (SELECT key, value::integer FROM procrastinate_jobs,"
        " jsonb_each_text(args -> 'claims')) FOR UPDATE SKIP LOCKED"
    )
    return lifecycle.requeue([id_ for (id_,) in rows])
