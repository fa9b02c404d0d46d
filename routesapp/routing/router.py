"""Routes stored events. An event's executions and its "routed" mark commit together."""

from collections import defaultdict
from collections.abc import Sequence

from routesapp import topics
from routesapp.bus import feed, span_queue, sql
from routesapp.bus.headers import EventHeader
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import isolation
from routesapp.dispatch.dispatcher import Dispatcher
from routesapp.dispatch.requests import NewExecution
from routesapp.executions import waits
from routesapp.models import Event
from routesapp.routing import matching

BATCH = 500


def route(
    events: Sequence[EventHeader], snapshot: Snapshot, policy: Policy, dispatcher: Dispatcher
) -> None:
    """Give the dispatcher the requests of these events. One that raises is set aside."""

    def route_together(some: Sequence[EventHeader]) -> None:
        dispatcher.screen(_mark_routed(some, snapshot), snapshot, policy)

    isolation.handle_each(events, route_together, _set_aside)


def unrouted() -> list[EventHeader]:
    """The oldest of the events that have not been routed."""
    rows = sql.query(
        f"SELECT {', '.join(EventHeader._fields)} FROM routesapp_event"
        f" WHERE routed_with IS NULL ORDER BY seq LIMIT {BATCH}"
    )
    return [EventHeader(*row) for row in rows]


def _mark_routed(events: Sequence[EventHeader], snapshot: Snapshot) -> list[NewExecution]:
    """Match the events, wake what waits for them, and give the requests that they cause."""
    requests: list[NewExecution] = []
    by_count = defaultdict(list)
    for event in events:
        caused = requests_for(event, snapshot)
        requests += caused
        by_count[len(caused) or int(event.topic == topics.REQUEST)].append(event.id)
    for count, ids in by_count.items():
        mark = "UPDATE routesapp_event SET routed_with = %s, matched = %s WHERE id IN ({})"
        sql.query_in(mark, ids, snapshot.hash[:16], count)
    waits.wake_for_events(events)
    feed.note_events(events)
    span_queue.add("event", (event.id for event in events))
    return requests


def _set_aside(event: EventHeader, why: str) -> None:
    Event.objects.filter(id=event.id).update(routed_with="", routing_error=sql.storable(why))
    feed.note_events([event])
    span_queue.add("event", [event.id])


def requests_for(event: EventHeader, snapshot: Snapshot) -> list[NewExecution]:
    choices = matching.choose(snapshot, event.topic, event.content)
    if not choices:
        return []
    source = snapshot.sources.get(event.source or "")
    replies = bool(event.reply_to and getattr(source, "reply", False))
    is_message = event.parent_id is None and (
        matching.is_new_message(event.topic) or not event.topic.startswith(matching.GITHUB)
    )
    return [
        NewExecution(event, c.skill, c.agent, c.routed_by, c.route, replies and c.reply, is_message)
        for c in choices
    ]
