"""The Channels consumer that reloads the workspace and reacts to stored events."""

import asyncio
from functools import partial
from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name

from routesapp.bus.background import attempt, in_thread
from routesapp.bus.writer import writer
from routesapp.registrar import live
from routesapp.routing.router import Router


class RoutesConsumer(AsyncConsumer):
    """Its messages are doorbells: they carry nothing, and one of a kind waits at a time."""

    channel_layer_alias = None  # routing must go on while Redis is away

    def __init__(self) -> None:
        self.router: Router | None = None
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[dict[str, str]] = asyncio.Queue()
        self._waiting: set[str] = set()

    async def run(self) -> None:
        await self({"type": "channel", "channel": "routes"}, self._inbox.get, None)

    def tell(self, kind: str) -> None:
        """From any thread."""
        if kind not in self._waiting:
            self._waiting.add(kind)
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, {"type": kind})

    def route_with(self, router: Router | None) -> None:
        """Start routing, or with None stop. Only the elected node routes."""
        self.router = router
        writer.before_commit = router.step if router else None
        self.tell("work.stored")

    async def dispatch(self, message: dict[str, Any]) -> None:
        self._waiting.discard(message["type"])
        handler = getattr(self, get_handler_name(message))
        await attempt(handler.__qualname__, partial(handler, message))  # a timer sends it again

    async def workspace_changed(self, message: dict[str, Any]) -> None:
        await in_thread(live.refresh)

    async def work_stored(self, message: dict[str, Any]) -> None:
        if self.router:
            self.router.wake()
        else:
            writer.commit_soon()  # so that /health knows whether the database answers
