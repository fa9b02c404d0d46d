"""Rows as JSON: the same in the API, the live feed and the commands."""

from collections.abc import Iterable
from typing import Any

from routesapp.bus import sql
from routesapp.executions import retries
from routesapp.models import Approval, Change, Event, Execution, Reply, Wait
from routesapp.models.moments import iso
from routesapp.reports import summaries
from routesapp.reports.approvals import approvals


def event(row: Event) -> dict[str, Any]:
    return {
        "id": row.id,
        "topic": row.topic,
        "correlationId": row.correlation_id,
        "timestamp": iso(row.received_at),
        "payload": row.payload,
        "subject": row.subject,
        "actor": row.actor,
        "parentId": row.parent_id,
        "hop": row.hop,
        "source": row.source,
        "publisher": row.publisher,
        "cloudEvent": row.cloud_event,
        "refusal": row.refusal,
        "routingError": row.routing_error,
        "matched": row.matched if row.routed_with is not None else None,
    }


def executions(rows: Iterable[Execution]) -> list[dict[str, Any]]:
    """Takes a few more queries, however many rows there are."""
    rows = list(rows)
    topics = dict(
        sql.query_in(
            "SELECT id, topic FROM routesapp_event WHERE id IN ({})", [r.event_id for r in rows]
        )
    )
    pending: dict[str, list[dict[str, Any]]] = {r.id: [] for r in rows if r.finished_at is None}
    waiting = Approval.objects.filter(execution_id__in=pending, state=Approval.State.OPEN)
    for question in approvals(waiting.order_by("id")):
        pending[question["executionId"]].append(question)
    holds, waits = summaries.holds(rows), _waits(list(pending))
    retried = {id_: {"id": r.id, "status": r.status} for id_, r in retries.latest_of(rows).items()}
    return [
        _execution(row, topics.get(row.event_id), pending.get(row.id, []), holds.get(row.id))
        | {"waitsFor": waits.get(row.id, []), "retry": retried.get(row.id)}
        for row in rows
    ]


def _waits(unfinished: list[str]) -> dict[str, list[dict[str, Any]]]:
    """By execution, what it waits for, the earliest to end first."""
    found: dict[str, list[dict[str, Any]]] = {}
    for wait in Wait.objects.filter(execution_id__in=unfinished).order_by("due_at", "id"):
        found.setdefault(wait.execution_id, []).append(
            {
                "kind": wait.kind,
                "pattern": wait.pattern,
                "subject": wait.subject,
                "since": iso(wait.stored_at),
                "until": iso(wait.due_at),
            }
        )
    return found


def _execution(
    row: Execution, topic: str | None, pending: list[dict[str, Any]], hold: str | None
) -> dict[str, Any]:
    asked = pending[0]["prompt"] if pending else None
    return {
        "id": row.id,
        "status": row.status,
        "reason": row.reason,
        "detail": row.detail,
        "heldBy": hold,
        "summary": summaries.line_of(asked or hold or row.detail or row.text),
        "skill": row.skill,
        "agent": row.agent,
        "route": row.route,
        "routedBy": row.routed_by,
        "topic": topic,
        "subject": row.subject,
        "eventId": row.event_id,
        "correlationId": row.correlation_id,
        "retryOf": row.retry_of,
        "batch": row.batch,
        "batchSize": row.batch_size,
        "hop": row.hop,
        "attempts": row.attempts,
        "text": row.text,
        "verdict": row.verdict,
        "usage": {**row.spent.shown(), "toolCalls": row.tool_calls, "turns": row.turns},
        "pending": pending,
        "createdAt": iso(row.created_at),
        "startedAt": iso(row.started_at),
        "finishedAt": iso(row.finished_at),
    }


def change(row: Change) -> dict[str, Any]:
    fields = {key: getattr(row, key) for key in ("kind", "name", "action", "by", "file", "diff")}
    return {"id": row.id, "at": iso(row.at), **fields, "renamedFrom": row.renamed_from}


def reply(row: Reply) -> dict[str, Any]:
    return {
        "id": row.id,
        "executionId": row.execution_id,
        "kind": row.kind,
        "source": row.source,
        "to": row.to,
        "text": row.text,
        "state": row.state,
        "attempts": row.attempts,
        "detail": row.detail,
        "url": row.url,
        "createdAt": iso(row.created_at),
        "finishedAt": iso(row.finished_at),
    }
