"""All that happened under one correlation id."""

from collections import defaultdict
from typing import Any

from routesapp.models import Approval, Event, Execution, GivenEvent, Reply, moments
from routesapp.reports import shapes
from routesapp.reports.retries import kept_steps
from routesapp.reports.trees import tree_of

MOST = 1000  # events, and executions


def trace(correlation_id: str) -> dict[str, Any] | None:
    """Oldest first. None if nothing has that correlation id."""
    events = list(Event.objects.filter(correlation_id=correlation_id).order_by("seq")[: MOST + 1])
    if not events:
        return None
    rows = Execution.objects.filter(correlation_id=correlation_id).select_related("event")
    executions = list(rows.order_by("id")[: MOST + 1])
    return {
        "correlationId": correlation_id,
        "events": [shapes.event(event) for event in events[:MOST]],
        "executions": in_full(executions[:MOST]),
        "truncated": max(len(events), len(executions)) > MOST,
    }


def in_full(executions: list[Execution]) -> list[dict[str, Any]]:
    """Executions with their handle trees, approvals and replies."""
    ids = [execution.id for execution in executions]
    approvals, replies = defaultdict(list), defaultdict(list)
    for approval in shapes.approvals(Approval.objects.filter(execution__in=ids).order_by("id")):
        approvals[approval["executionId"]].append(approval)
    for reply in Reply.objects.filter(execution__in=ids).order_by("id"):
        replies[reply.execution_id].append(shapes.reply(reply))
    given = _given_events(ids)
    return [
        {
            **shape,
            "tree": tree_of(row),
            "keptSteps": kept_steps(row),
            "givenEvents": given[row.id],
            "approvals": approvals[row.id],
            "replies": replies[row.id],
        }
        for row, shape in zip(executions, shapes.executions(executions), strict=True)
    ]


def _given_events(ids: list[str]) -> dict[str, list[dict[str, Any]]]:
    """By execution, the events that ended its waits, in that order."""
    rows = list(GivenEvent.objects.filter(execution__in=ids).order_by("id")[:MOST])
    events = Event.objects.filter(id__in=[row.event_id for row in rows])
    known = {
        id_: (topic, at) for id_, topic, at in events.values_list("id", "topic", "received_at")
    }
    given = defaultdict(list)
    for row in rows:
        topic, at = known.get(row.event_id, (None, None))
        shape = {"eventId": row.event_id, "pattern": row.pattern, "topic": topic}
        given[row.execution_id].append({**shape, "timestamp": moments.iso(at)})
    return given
