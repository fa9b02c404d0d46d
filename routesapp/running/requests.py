"""What an agent is asked: an execution's event, or all the events of its batch."""

import json
from collections.abc import Sequence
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

MOST_CONTENT = 400_000  # characters in a batch's content, which is about 100,000 tokens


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
        content=_listing(events) if execution.batch else own.content,
        payload=own.payload,
        correlation_id=execution.correlation_id,
        origin=past.origin,
        execution_id=execution.id,
        actor=execution.actor,
        events=events,
    )


def remark_on(execution: AdmittedExecution, request: Request) -> str:
    """What an operator should know of how this request was made, for the execution's `detail`."""
    if execution.batch:
        return _notice_of_cut([event.content for event in request.events])
    policy = live.current().policy
    unheeded = policy and not execution.subject and policy.debounce.get(execution.skill)
    return NOT_DEBOUNCED if unheeded and execution.routed_by != "retry" else ""


def _batched(batch: str) -> list[Event]:
    """The events of a batch besides its carrier's own, oldest first."""
    members = Execution.objects.filter(batch=batch, reason="batched").values("event_id")
    return [*map(event_search.as_value, StoredEvent.objects.filter(id__in=members).order_by("seq"))]


def _listing(events: Sequence[Event]) -> str:
    """Each event's content, numbered. If they are too long together, each gets an equal share."""
    contents = [event.content for event in events]
    if notice := _notice_of_cut(contents):
        share = MOST_CONTENT // len(contents)
        contents = [text if len(text) <= share else f"{text[:share]}…" for text in contents]
    numbered = [f"{number}. {text}" for number, text in enumerate(contents, 1)]
    return "\n\n".join([notice, *numbered] if notice else numbered)


def _notice_of_cut(contents: Sequence[str]) -> str:
    if sum(map(len, contents)) <= MOST_CONTENT:
        return ""
    share = MOST_CONTENT // len(contents)
    cut = sum(len(text) > share for text in contents)
    which = f"{cut:,} of the batch's {len(contents):,} events"
    return f"The content of {which} was cut to {share:,} characters."
