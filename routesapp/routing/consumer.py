"""The Channels consumer that reloads the workspace and reacts to stored events."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name

from routesapp.bus import sql
from routesapp.bus.background import attempt, in_thread
from routesapp.bus.writer import writer
from routesapp.dispatch.dispatcher import Dispatcher
from routesapp.registrar import live
from routesapp.routing import router


class RoutesConsumer(AsyncConsumer):
    """Its messages are rings of a doorbell: they carry nothing, and one of a kind is enough."""

    channel_layer_alias = None  # routing must go on while Redis is away

    def __init__(self) -> None:
        self.is_routing = False
        self._sweep_due = True
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[dict[str, str]] = asyncio.Queue()
        self._waiting: set[str] = set()

    async def workspace_changed(self, message: dict[str, Any]) -> None:
        """Reload the files."""
        await in_thread(live.refresh)

    async def work_stored(self, message: dict[str, Any]) -> None:
        """Something was stored apart from this node's writer, or time has passed: react to it.

        A node that does not route commits too, so that /health knows whether the database answers.
        """
        self._sweep_due = True
        writer.commit_soon()

    @contextmanager
    def routing(self, dispatcher: Dispatcher, is_elected: Callable[[], bool]) -> Iterator[None]:
        """Within this block, every transaction of the writer ends with `react`."""
        self.is_routing, writer.before_commit = True, partial(self.react, dispatcher, is_elected)
        self.ring("work.stored")
        try:
            yield
        finally:
            self.is_routing, writer.before_commit = False, None

    def react(self, dispatcher: Dispatcher, is_elected: Callable[[], bool]) -> None:
        """In the writer's transaction: attend to what is due, route new events, and start work."""
        snapshot = live.current()
        if not is_elected() or snapshot.policy is None:  # guards fail closed: events wait
            return
        sql.avoid_bitmap_scans()
        dispatcher.clock.follow()
        if self._sweep_due:
            self._sweep_due = False
            if dispatcher.sweep(snapshot, snapshot.policy):
                self.ring("work.stored")
        events = router.unrouted()
        if any(event.topic.startswith("command.") for event in events):
            snapshot = live.rescan().snapshot  # another process's edit holds for all that follows
        if snapshot.policy is not None:
            router.route(events, snapshot, snapshot.policy, dispatcher)
            dispatcher.admit(snapshot)
        if len(events) == router.BATCH:
            writer.commit_soon()

    def ring(self, kind: str) -> None:
        """Send this consumer a message, from any thread."""
        if kind not in self._waiting:
            self._waiting.add(kind)
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, {"type": kind})

    async def run(self) -> None:
        await self({"type": "channel", "channel": "routes"}, self._inbox.get, None)

    async def dispatch(self, message: dict[str, Any]) -> None:
        self._waiting.discard(message["type"])
        handler = getattr(self, get_handler_name(message))
        await attempt(handler.__qualname__, partial(handler, message))
