"""Approvals as JSON, with what led to them, so that two alike can be told apart."""

from collections.abc import Iterable
from typing import Any

from routesapp.models import Approval, Execution
from routesapp.models.moments import iso
from routesapp.reports.retries import kept_steps
from routesapp.reports.summaries import line_of


def approvals(rows: Iterable[Approval]) -> list[dict[str, Any]]:
    rows = list(rows)
    asking = Execution.objects.filter(id__in={row.execution_id for row in rows})
    executions = asking.select_related("event").defer("text", "tree_json")
    context = {row.id: _context(row) for row in executions.iterator(chunk_size=20)}
    return [_approval(row) | context[row.execution_id] for row in rows]


def _approval(row: Approval) -> dict[str, Any]:
    return {
        "id": row.id,
        "prompt": row.prompt,
        "kind": row.kind,
        "executionId": row.execution_id,
        "agent": row.agent,
        "skill": row.skill,
        "input": row.input,
        "state": row.state,
        "text": row.text,
        "by": row.answered_by,
        "createdAt": iso(row.created_at),
        "expiresAt": iso(row.expires_at),
        "answeredAt": iso(row.answered_at),
    }


def _context(execution: Execution) -> dict[str, Any]:
    event = execution.event
    content = payload.get("content") if isinstance(payload := event.payload, dict) else None
    return {
        "correlationId": execution.correlation_id,
        "subject": execution.subject,
        "topic": event.topic,
        "cause": line_of(content) if isinstance(content, str) else None,
        "actor": event.actor,
        "route": execution.route,
        "routedBy": execution.routed_by,
        "keptSteps": kept_steps(execution),
    }
