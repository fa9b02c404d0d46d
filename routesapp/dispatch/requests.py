"""What routing hands the dispatcher: a request that an agent run a skill."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from routesapp.bus import sql
from routesapp.bus.headers import EventHeader
from routesapp.models import Status, moments


class Drop(NamedTuple):
    """A guard's refusal: one of the drop reasons, and a sentence that explains it."""

    reason: str
    detail: str


@dataclass(slots=True)
class NewExecution:
    """An execution before the guards have seen it."""

    event: EventHeader
    skill: str
    agent: str | None
    routed_by: str
    route: str | None = None
    replies: bool = False  # its answer goes back to the event's source
    is_message: bool = False  # its event is a new message, which may answer an agent's question
    id: str = field(default_factory=moments.new_id)

    # What the guards decide.
    status: str = Status.QUEUED.value
    reason: str | None = None
    detail: str = ""
    run_at: float | None = None
    burst_at: float | None = None
    batch: str | None = None

    def drop(self, drop: Drop) -> None:
        self.status, (self.reason, self.detail) = Status.DROPPED.value, drop

    def as_row(self, now: float) -> dict[str, Any]:
        return {
            "id": self.id,
            "event_id": self.event.id,
            "correlation_id": self.event.correlation_id,
            "subject": self.event.subject,
            "hop": self.event.hop,
            "quiet": bool(self.event.quiet),
            "skill": self.skill,
            "agent": self.agent,
            "route": self.route,
            "routed_by": self.routed_by,
            "replies": self.replies,
            "status": self.status,
            "reason": self.reason,
            "detail": self.detail,
            "footprint": self.event.footprint,
            "run_at": self.run_at,
            "queued_at": now,
            "burst_at": self.burst_at,
            "batch": self.batch,
            "created_at": now,
            "finished_at": None if self.status == Status.QUEUED else now,
        }


def unscreened(limit: int) -> list[NewExecution]:
    """Direct requests and retries, which were stored before the guards could see them.

    The retry of a batch's carrier carries the same batch.
    """
    rows = sql.query(
        "SELECT x.skill, x.agent, x.routed_by, x.route, x.replies, x.id, retried.batch,"
        f" {', '.join(f'e.{column}' for column in EventHeader._fields)}"
        " FROM routesapp_execution x JOIN routesapp_event e ON e.id = x.event_id"
        " LEFT JOIN routesapp_execution retried ON retried.id = x.retry_of"
        " AND COALESCE(retried.reason, '') <> 'batched'"
        " WHERE x.finished_at IS NULL AND x.run_at IS NULL ORDER BY x.id LIMIT %s",
        [limit],
    )
    return [
        NewExecution(
            EventHeader(*event), skill, agent, routed_by, route, bool(replies), id=id_, batch=batch
        )
        for skill, agent, routed_by, route, replies, id_, batch, *event in rows
    ]
