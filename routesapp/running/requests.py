"""What an agent is asked: an execution's event, or all the events of its batch."""

import json
from datetime import UTC, datetime

from routesapp.bus import event_search
from routesapp.bus.writer import writer
from routesapp.config.policy import NOT_DEBOUNCED
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Event as StoredEvent
from routesapp.models import Execution
from routesapp.registrar import live
from routesapp.running.past import Past
from routesapp.runtime import Event, Request
from routesapp.runtime.content import listing, notice_of_cut


async def request_of(execution: AdmittedExecution, past: Past) -> Request:
    own = Event(
        execution.topic,
        json.loads(execution.payload_json),
        execution.subject,
        execution.actor,
        execution.event_id,
        datetime.fromtimestamp(execution.received_at, UTC),
    )
    events = (
        own,
        *(await writer.run_retrying(_batched, execution.batch) if execution.batch else ()),
    )
    return Request(
        skill=execution.skill,
        topic=execution.topic,
        subject=execution.subject,
        content=listing([event.content for event in events]) if execution.batch else own.content,
        payload=own.payload,
        correlation_id=execution.correlation_id,
        origin=past.origin,
        execution_id=execution.id,
        actor=execution.actor,
        events=events,
    )


def content_of(execution: Execution) -> str:
    """The content that an execution was asked with, read from its stored events."""
    own = event_search.as_value(execution.event)
    if not execution.batch:
        return own.content
    return listing([event.content for event in (own, *_batched(execution.batch))])


def remark_on(execution: AdmittedExecution, request: Request) -> str:
    """What an operator should know of how this request was made, for the execution's `detail`."""
    if execution.batch:
        return notice_of_cut([event.content for event in request.events])
    policy = live.current().policy
    unheeded = policy and not execution.subject and policy.debounce.get(execution.skill)
    return NOT_DEBOUNCED if unheeded and execution.routed_by != "retry" else ""


def _batched(batch: str) -> list[Event]:
    """The events of a batch besides its carrier's own, oldest first."""
    members = Execution.objects.filter(batch=batch, reason="batched").values("event_id")
    return [*map(event_search.as_value, StoredEvent.objects.filter(id__in=members).order_by("seq"))]
