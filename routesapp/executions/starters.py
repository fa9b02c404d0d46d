"""Who started an execution, by the names that `approvers` uses."""

from django.db.models import Q

from routesapp import topics
from routesapp.bus.headers import EventHeader
from routesapp.models import Event, Execution
from routesapp.runtime.approvers import SLACK

_FROM_SLACK = topics.build("message", "inbound", "slack") + "."


def sender_of(event: Event | EventHeader) -> str | None:
    """Who is known to have sent an event. An `actor` that no source vouches for is not believed.

    A name from GitHub or a webhook is written so that it cannot be taken for a user's.
    """
    if event.source is None:
        return event.publisher or (event.actor if event.topic == topics.REQUEST else None)
    if event.actor is None:
        return None
    if event.topic.startswith(_FROM_SLACK):
        return f"{SLACK}{event.actor}"
    return f"{event.actor} (through {event.source})"


def of(execution_id: str) -> list[str]:
    """All who sent, requested, retried or replayed this work, or work that led to it."""
    names: set[str | None] = set()
    executions: set[str | None] = {execution_id}
    events: set[str | None] = set()
    seen: set[str | None] = {None}  # a client chooses an event's id, so links can form a ring
    while executions or events:
        found = _with_their_batches(executions)
        events = (events | {execution.event_id for execution in found}) - seen
        seen |= events
        causes = list(Event.objects.filter(id__in=events).defer("payload_json"))
        names |= {execution.started_by for execution in found} | set(map(sender_of, causes))
        executions = ({x.retry_of for x in found} | {e.parent_id for e in causes}) - {None}
        events = {event.replay_of for event in causes} - {None}
    return sorted(filter(None, names))


def _with_their_batches(ids: set[str | None]) -> list[Execution]:
    rows = Execution.objects.filter(Q(id__in=ids) | Q(batch__in=ids, reason="batched"))
    return list(rows.only("started_by", "retry_of", "event_id"))
