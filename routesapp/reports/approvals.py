"""Approvals as JSON, with what led to them, so that two alike can be told apart."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import Group, User

from routesapp.executions.approvals import refusal
from routesapp.models import ApiKey, Approval, Execution
from routesapp.models.moments import iso
from routesapp.reports.legible import visible
from routesapp.reports.retries import kept_steps
from routesapp.reports.summaries import line_of
from routesapp.runtime.approvers import GROUP, KEY, SLACK


def approvals(rows: Iterable[Approval], reader: str | None = None) -> list[dict[str, Any]]:
    """With the name of a `reader`, each open one says why that reader may not answer it."""
    rows = list(rows)
    unknown = unknown_approvers(name for row in rows for name in row.approvers or ())
    asking = Execution.objects.filter(id__in={row.execution_id for row in rows})
    executions = asking.select_related("event").defer("text", "tree_json")
    context = {row.id: _context(row) for row in executions.iterator(chunk_size=20)}
    return [
        _approval(row) | context[row.execution_id] | _who_may_answer(row, reader, unknown)
        for row in rows
    ]


def unknown_approvers(approvers: Iterable[str]) -> set[str]:
    """Those that name no active user, group or key. `check` has no database to see this in."""
    if not (names := {name for name in approvers if not name.startswith(SLACK)}):
        return set()
    users = User.objects.filter(username__in=names, is_active=True)
    return names - {
        *users.values_list("username", flat=True),
        *(f"{GROUP}{group.name}" for group in Group.objects.all()),
        *(f"{KEY}{key.name}" for key in ApiKey.objects.filter(revoked_at=None)),
    }


def _who_may_answer(row: Approval, reader: str | None, unknown: set[str]) -> dict[str, Any]:
    return {
        "approvers": row.approvers or [],
        "unknownApprovers": [name for name in row.approvers or () if name in unknown],
        "starters": row.starters or [],
        "askIn": row.ask_in,
        "refusal": refusal(row, reader) if reader and row.state == Approval.State.OPEN else None,
    }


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
        "cause": visible(line_of(content)) if isinstance(content, str) else None,
        "actor": event.actor,
        "route": execution.route,
        "routedBy": execution.routed_by,
        "keptSteps": kept_steps(execution),
    }
