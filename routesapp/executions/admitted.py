"""An admitted execution, as an engine gets it."""

from collections.abc import Sequence
from typing import NamedTuple

from routesapp.bus import payloads, publish, sql


class AdmittedExecution(NamedTuple):
    """An execution that has been started, with what a run needs of its event."""

    id: str
    claim: int
    agent: str
    skill: str
    route: str | None
    correlation_id: str
    subject: str | None
    hop: int
    quiet: bool
    replies: bool
    retry_of: str | None
    created_at: float
    started_at: float
    topic: str
    payload_json: str
    origin_id: str
    source: str | None
    reply_to: str | None
    actor: str | None
    event_id: str
    received_at: float
    parent_id: str | None
    batch: str | None
    routed_by: str
    is_large: bool  # its payload is, or those of its batch are together

    @property
    def lineage(self) -> publish.Lineage:
        """What the events that it causes inherit."""
        return publish.Lineage(self.correlation_id, self.origin_id, self.hop, self.quiet)


def load(ids: Sequence[str]) -> list[AdmittedExecution]:
    """Oldest first. Executions of one large event share one copy of its payload."""
    small = f"COALESCE(x.footprint, 0) < {payloads.LARGE}"
    rows = sql.query_in(
        "SELECT x.id, x.claim, x.agent, x.skill, x.route, x.correlation_id, x.subject, x.hop,"
        " x.quiet, x.replies, x.retry_of, x.created_at, x.started_at, e.topic,"
        f" CASE WHEN {small} THEN e.payload_json END, COALESCE(e.origin_id, e.id),"
        " e.source, e.reply_to, e.actor, e.id, e.received_at, e.parent_id, x.batch, x.routed_by,"
        f" NOT ({small})"
        " FROM routesapp_execution x"
        " JOIN routesapp_event e ON e.id = x.event_id WHERE x.id IN ({}) ORDER BY x.run_at, x.id",
        ids,
    )
    return [_with_payload(AdmittedExecution(*row)) for row in rows]


def _with_payload(execution: AdmittedExecution) -> AdmittedExecution:
    if execution.is_large:
        return execution._replace(payload_json=payloads.shared(execution.event_id))
    return execution
