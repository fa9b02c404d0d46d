"""`dispatch.dropped.<reason>`: few notices for many drops, each with its count."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from routesapp import topics
from routesapp.bus import meters, publish, sql
from routesapp.models import DropTally, Execution, moments

log = logging.getLogger(__name__)

GATHER = 2.0  # seconds from a first drop to its notice, so that a burst is told as one
REST = 60.0  # seconds between two notices for one reason and agent


class Dropped(NamedTuple):
    reason: str
    agent: str | None
    execution_id: str
    quiet: bool  # a notice caused it, so telling of it could loop


def tally(drops: Sequence[Dropped]) -> None:
    """Count drops towards their next notice."""
    if not drops:
        return
    meters.count(meters.drops, (drop.reason for drop in drops))
    told = [
        ((drop.reason, drop.agent or ""), drop.execution_id)
        for drop in drops
        if not drop.quiet and drop.reason != "batched"  # its event is not lost
    ]
    counts, latest = Counter(key for key, _ in told), dict(told)
    due_at = moments.now() + GATHER
    sql.lock_counters()
    sql.query_rows(
        'INSERT INTO routesapp_droptally (reason, agent, "count", latest, due_at) VALUES {}'
        " ON CONFLICT (reason, agent) DO UPDATE SET latest = excluded.latest,"
        ' "count" = routesapp_droptally."count" + excluded."count"',
        [(*key, count, latest[key], due_at) for key, count in sorted(counts.items())],
    )


def publish_due(now: float) -> None:
    due = "DELETE FROM routesapp_droptally WHERE due_at <= %s RETURNING"
    for reason, agent, count, latest in sql.query(f'{due} reason, agent, "count", latest', [now]):
        example = Execution.objects.filter(id=latest).first()
        if count and example:
            publish.publish(_notice(count, example))
            DropTally.objects.create(reason=reason, agent=agent, latest=latest, due_at=now + REST)


def _notice(count: int, latest: Execution) -> publish.NewEvent:
    what = "1 execution was" if count == 1 else f"{count:,} executions were"
    whose = f" for {latest.agent}" if latest.agent else ""
    payload = {
        "content": f"{what} dropped{whose} ({latest.reason}). {latest.detail}",
        "reason": latest.reason,
        "count": count,
        "agent": latest.agent,
        "skill": latest.skill,
        "route": latest.route,
        "executionId": latest.id,
    }
    log.warning("%s", payload["content"], extra={"correlation_id": latest.correlation_id})
    topic = topics.build("dispatch", "dropped", latest.reason)
    return publish.NewEvent(topic, publish.encode(payload), parent_id=latest.id, quiet=True)
