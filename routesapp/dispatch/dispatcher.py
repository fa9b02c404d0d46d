"""The one chokepoint: requests in, admitted executions out. Runs in the writer's transaction."""

from collections.abc import Sequence
from typing import Protocol

from routesapp.bus import feed, sql
from routesapp.bus.writer import writer
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import admission, screening
from routesapp.dispatch.counts import Backlog, Counts
from routesapp.dispatch.requests import NewExecution, unscreened
from routesapp.executions import approvals, notices, waits
from routesapp.models import moments

BATCH = 500


class Engine(Protocol):
    def start(self, ids: list[str]) -> None:
        """Called in the admitting transaction. Has Runner.run called for each, if it commits."""


class Dispatcher:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._backlog = Backlog()
        self._expiry = admission.Expiry()

    def dispatch(
        self, requests: Sequence[NewExecution], snapshot: Snapshot, policy: Policy
    ) -> None:
        self._screen(requests, snapshot, policy)
        if admitted := admission.admit(snapshot, moments.now()):
            self._engine.start(admitted)
            feed.note("updated", admitted)
            if len(admitted) >= admission.AT_ONCE:
                writer.commit_soon()

    def sweep(self, snapshot: Snapshot, policy: Policy) -> bool:
        """Attend to what time, people and other processes have changed. True if more waits."""
        now = moments.now()
        requests = unscreened(BATCH)
        self._screen(requests, snapshot, policy)
        approvals.expire_overdue(now)
        waits.wake_due(now)
        self._expiry.sweep(snapshot, now)
        notices.publish_due(now)
        return _announce() == BATCH or len(requests) == BATCH

    def _screen(self, requests: Sequence[NewExecution], snapshot: Snapshot, policy: Policy) -> None:
        if requests:
            counts = Counts(snapshot, policy, self._backlog, moments.now())
            screening.Screening(counts).screen(requests)


def _announce() -> int:
    """Put on the live feed what was changed where there is none, as by a command."""
    changed = sql.query(
        "UPDATE routesapp_execution SET unannounced = FALSE WHERE id IN (SELECT id FROM"
        f" routesapp_execution WHERE unannounced LIMIT {BATCH}) RETURNING id, finished_at"
    )
    feed.note("updated", (id_ for id_, finished_at in changed if finished_at is None))
    feed.note("completed", (id_ for id_, finished_at in changed if finished_at is not None))
    return len(changed)
