"""Deletes what is past `retentionDays`, a little at a time, and never unfinished work."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Min, Q

from routesapp.bus import sql
from routesapp.bus.background import in_thread
from routesapp.config.snapshot import Snapshot
from routesapp.models import Execution, moments

DAY = 86400
BATCH = 300
INTERVAL = 60.0
PAUSE = 0.02  # seconds between batches, in which others get the write lock

_PARTS = ("journalentry", "checkpoint", "givenevent", "conversationplace", "approval", "reply")


def prune(snapshot: Snapshot, now: float | None = None) -> Iterator[Counter[str]]:
    """Yields what each short transaction has deleted. With a broken policy, deletes nothing."""
    if (policy := snapshot.policy) is None:
        return
    now = moments.now() if now is None else now
    cutoff = now - policy.retention_days * DAY
    after, kept_from = 0, _first_still_needed(snapshot)
    while events := _old_events(after, kept_from, cutoff):
        after = events[-1][0]
        yield _delete_events([id_ for _, id_ in events], cutoff)

    # The guards' windows go by when an event was received, so marks outlive the oldest unrouted.
    [(unrouted,)] = sql.query(
        "SELECT MIN(received_at) FROM routesapp_event WHERE seq ="
        " (SELECT MIN(seq) FROM routesapp_event WHERE routed_with IS NULL)"
    )
    remembered = max([policy.loop_limit.window, *policy.cooldowns.values()])
    quotas = [policy.quota, *(agent.quota for agent in snapshot.agents.values())]
    metered = max([DAY, *(quota.window for quota in quotas if quota)])
    for table, key, column, before in (
        ("mark", '"key", cause', '"at"', (unrouted or now) - remembered),
        ("usage", 'agent, "second"', '"second"', now - metered),
        ("dailyspend", '"day", agent, route', '"day"', cutoff // DAY),
        ("conversation", "agent, subject", "updated_at", cutoff),
    ):
        while sql.query(
            f"DELETE FROM routesapp_{table} WHERE ({key}) IN (SELECT {key} FROM routesapp_{table}"
            f" WHERE {column} < %s LIMIT {10 * BATCH}) RETURNING 1",
            [before],
        ):
            yield Counter()
    SessionStore.clear_expired()


class Pruner:
    """Prunes for a running node. A clock that jumps ahead for a moment deletes nothing."""

    def __init__(self, current: Callable[[], Snapshot]) -> None:
        self._current = current
        self._clock = moments.SteadyClock()

    async def prune(self) -> None:
        now = min(moments.now(), self._clock.now())
        step = partial(next, prune(self._current(), now), None)
        while await in_thread(step) is not None:  # noqa: ASYNC110
            await asyncio.sleep(PAUSE)


def _first_still_needed(snapshot: Snapshot) -> float:
    """The `seq` from which unfinished work can still get events, by `wait_for` or as a batch."""
    recipes = [name for name in snapshot.agents if snapshot.runs_python(name)]
    receivers = Execution.objects.filter(
        Q(agent__in=recipes) | Q(batch__isnull=False), finished_at=None
    )
    first: int | None = receivers.aggregate(first=Min("event__seq"))["first"]
    return math.inf if first is None else first


def _old_events(after: int, kept_from: float, cutoff: float) -> list[tuple[int, str]]:
    """Events are numbered as they arrive, so the old ones are the first."""
    rows = sql.query(
        "SELECT seq, id, received_at FROM routesapp_event WHERE seq > %s ORDER BY seq LIMIT %s",
        [after, BATCH],
    )
    return [
        (seq, id_) for seq, id_, received_at in rows if received_at < cutoff and seq < kept_from
    ]


@transaction.atomic
def _delete_events(ids: list[str], cutoff: float) -> Counter[str]:
    finished = sql.query_in(
        "SELECT id FROM routesapp_execution x WHERE finished_at < %s AND event_id IN ({})"
        # A batched event goes after the execution that carried it, which a retry would need it for.
        " AND NOT (COALESCE(reason, '') = 'batched' AND EXISTS (SELECT 1 FROM routesapp_execution"
        " carrier WHERE carrier.id = x.batch))"
        " AND NOT EXISTS (SELECT 1 FROM routesapp_reply r"
        " WHERE r.execution_id = x.id AND r.finished_at IS NULL)"
        " AND NOT EXISTS (SELECT 1 FROM routesapp_execution again"
        " WHERE again.retry_of = x.id AND again.finished_at IS NULL)",
        ids,
        cutoff,
    )
    executions = [id_ for (id_,) in finished]
    for part in _PARTS:
        sql.query_in(f"DELETE FROM routesapp_{part} WHERE execution_id IN ({{}})", executions)
    sql.query_in("DELETE FROM routesapp_execution WHERE id IN ({})", executions)
    # A chain's first event is its recipes' `origin`, so it stays while the chain has work left.
    events = sql.query_in(
        "DELETE FROM routesapp_event WHERE id IN ({}) AND routed_with IS NOT NULL AND NOT EXISTS"
        " (SELECT 1 FROM routesapp_execution x WHERE x.event_id = routesapp_event.id) AND"
        " (id <> correlation_id OR NOT EXISTS (SELECT 1 FROM routesapp_execution x"
        " WHERE x.correlation_id = routesapp_event.id AND x.finished_at IS NULL)) RETURNING 1",
        ids,
    )
    return Counter(events=len(events), executions=len(executions))
