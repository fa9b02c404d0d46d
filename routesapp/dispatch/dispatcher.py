"""The one chokepoint: requests in, admitted executions out. Runs in the writer's transaction."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from routesapp.bus import feed, span_queue, sql
from routesapp.bus.writer import writer
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import admission, isolation
from routesapp.dispatch.counts import Backlog, Counts
from routesapp.dispatch.requests import NewExecution, unscreened
from routesapp.dispatch.screening import Screening
from routesapp.executions import approvals, clock_jumps, endings, notices, waits
from routesapp.models import Status, moments

BATCH = 500


class Engine(Protocol):
    def start(self, ids: list[str]) -> None:
        """Called in the admitting transaction. Has Runner.run called for each, if it commits."""


class Dispatcher:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._backlog = Backlog()
        self._expiry = admission.Expiry()
        self.clock = clock_jumps.Follower()

    def screen(self, requests: Sequence[NewExecution], snapshot: Snapshot, policy: Policy) -> None:
        """Take requests through the guards, and store them as executions."""
        if requests:
            Screening(Counts(snapshot, policy, self._backlog, moments.now())).screen(requests)

    def admit(self, snapshot: Snapshot) -> None:
        """Hand the engine the queued executions that may start."""
        if admitted := admission.admit(snapshot, moments.now()):
            self._engine.start(admitted)
            feed.note("updated", admitted)
            if len(admitted) >= admission.AT_ONCE:
                writer.commit_soon()

    def sweep(self, snapshot: Snapshot, policy: Policy) -> bool:
        """Attend to what time, people and other processes have changed. True if more waits."""
        now = self.clock.now
        requests = unscreened(BATCH)
        isolation.handle_each(
            requests, lambda some: self.screen([*map(replace, some)], snapshot, policy), _fail
        )
        approvals.expire_overdue(now)
        waits.wake_due(now)
        self._expiry.sweep(snapshot, now)
        notices.publish_due(now)
        return _announce() == BATCH or len(requests) == BATCH


def _fail(request: NewExecution, why: str) -> None:
    endings.cut([request.id], Status.ERROR, why)


def _announce() -> int:
    """Put on the live feed what was changed where there is none, as by a command.

    The order makes PostgreSQL use the index even before it has analyzed the table.
    """
    changed = sql.query(
        "UPDATE routesapp_execution SET unannounced = FALSE WHERE id IN (SELECT id FROM"
        f" routesapp_execution WHERE unannounced ORDER BY id LIMIT {BATCH})"
        " RETURNING id, finished_at"
    )
    feed.note("updated", (id_ for id_, finished_at in changed if finished_at is None))
    feed.note("completed", (id_ for id_, finished_at in changed if finished_at is not None))
    span_queue.add("execution", (id_ for id_, finished_at in changed if finished_at is not None))
    return len(changed)
