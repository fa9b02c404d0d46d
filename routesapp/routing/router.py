"""Routes stored events. An event's executions and its "routed" mark commit together."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from routesapp import topics
from routesapp.bus import feed, sql
from routesapp.bus.headers import EventHeader
from routesapp.bus.writer import writer
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import isolation
from routesapp.dispatch.dispatcher import Dispatcher
from routesapp.dispatch.requests import NewExecution
from routesapp.executions import waits
from routesapp.models import Event
from routesapp.registrar import live
from routesapp.routing import matching

BATCH = 500


class Router:
    def __init__(self, dispatcher: Dispatcher, may_route: Callable[[], bool]) -> None:
        self._dispatcher = dispatcher
        self._may_route = may_route
        self._sweep_due = True

    def wake(self) -> None:
        """Look at the tables soon, for what was stored apart from this node's writer."""
        self._sweep_due = True
        writer.commit_soon()

    def step(self) -> None:
        """The writer's finale."""
        if not self._may_route():
            return
        snapshot = live.current()
        if self._sweep_due and snapshot.policy:
            self._sweep_due = False
            if self._dispatcher.sweep(snapshot, snapshot.policy):
                self.wake()
        events = _unrouted() if snapshot.policy else []
        if any(event.topic.startswith("command.") for event in events):
            snapshot = live.rescan().snapshot  # another process's edit holds for all that follows
        if snapshot.policy is None:  # guards fail closed: events are stored, and wait
            return
        policy = snapshot.policy
        isolation.handle_each(
            events,
            lambda some: self._dispatcher.screen(_route(some, snapshot), snapshot, policy),
            _set_aside,
        )
        self._dispatcher.admit(snapshot)
        if len(events) == BATCH:
            writer.commit_soon()


def _unrouted() -> list[EventHeader]:
    rows = sql.query(
        f"SELECT {', '.join(EventHeader._fields)} FROM routesapp_event"
        f" WHERE routed_with IS NULL ORDER BY seq LIMIT {BATCH}"
    )
    return [EventHeader(*row) for row in rows]


def _route(events: Sequence[EventHeader], snapshot: Snapshot) -> list[NewExecution]:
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
    feed.note("event", (event.id for event in events))
    return requests


def _set_aside(event: EventHeader, why: str) -> None:
    Event.objects.filter(id=event.id).update(routed_with="", routing_error=sql.storable(why))
    feed.note("event", [event.id])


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
