"""Routes stored events. An event's executions and its "routed" mark commit together."""

from collections import defaultdict
from collections.abc import Callable

from routesapp import topics
from routesapp.bus import feed, sql
from routesapp.bus.headers import EventHeader
from routesapp.bus.writer import writer
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch.dispatcher import Dispatcher
from routesapp.dispatch.requests import NewExecution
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
        causes = _unrouted() if snapshot.policy else []
        if any(cause.topic.startswith("command.") for cause in causes):
            snapshot = live.rescan().snapshot  # another process's edit holds for all that follows
        if snapshot.policy is None:  # guards fail closed: events are stored, and wait
            return
        self._dispatcher.dispatch(_route(causes, snapshot), snapshot, snapshot.policy)
        if len(causes) == BATCH:
            writer.commit_soon()


def _unrouted() -> list[EventHeader]:
    rows = sql.query(
        f"SELECT {', '.join(EventHeader._fields)} FROM routesapp_event"
        f" WHERE routed_with IS NULL ORDER BY seq LIMIT {BATCH}"
    )
    return [EventHeader(*row) for row in rows]


def _route(causes: list[EventHeader], snapshot: Snapshot) -> list[NewExecution]:
    requests: list[NewExecution] = []
    by_count = defaultdict(list)
    for cause in causes:
        caused = requests_for(cause, snapshot)
        requests += caused
        by_count[len(caused) or int(cause.topic == topics.REQUEST)].append(cause.id)
    for count, ids in by_count.items():
        mark = "UPDATE routesapp_event SET routed_with = %s, matched = %s WHERE id IN ({})"
        sql.query_in(mark, ids, snapshot.hash[:16], count)
    feed.note("event", (cause.id for cause in causes))
    return requests


def requests_for(cause: EventHeader, snapshot: Snapshot) -> list[NewExecution]:
    choices = matching.choose(snapshot, cause.topic, cause.content)
    if not choices:
        return []
    source = snapshot.sources.get(cause.source or "")
    replies = bool(cause.reply_to and getattr(source, "reply", False))
    speaks = cause.parent_id is None and (
        matching.is_new_message(cause.topic) or not cause.topic.startswith(matching.GITHUB)
    )
    return [
        NewExecution(cause, c.skill, c.agent, c.routed_by, c.route, replies and c.reply, speaks)
        for c in choices
    ]
