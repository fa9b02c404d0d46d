"""The background work of one process."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from django.conf import settings

from routesapp.bus import doorbell, feed, retention
from routesapp.bus.background import every, in_thread
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch.dispatcher import Dispatcher, Engine
from routesapp.executions import recovery
from routesapp.registrar import live
from routesapp.reports import frames
from routesapp.routing import watcher
from routesapp.routing.consumer import RoutesConsumer
from routesapp.routing.router import Router
from routesapp.running.engines.embedded import EmbeddedEngine
from routesapp.running.probes import Prober
from routesapp.running.runner import Runner
from routesapp.sources import deliveries
from routesapp.sources.cron import Scheduler
from routesapp.sources.sender import Sender

POLL = 0.2  # seconds; how soon what a command wrote, or what has come due, is seen
DRAIN = 10.0  # seconds that calls in flight get to finish when the process is told to stop


@asynccontextmanager
async def background(*chores: Coroutine[Any, Any, Any]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Node:
    def __init__(self, drain: float = DRAIN) -> None:
        self.runner = Runner()
        self.consumer = RoutesConsumer()
        self._drain = drain
        self._reload = partial(self.consumer.tell, "workspace.changed")
        self._ring = partial(self.consumer.tell, "work.stored")

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Node"]:
        """The whole of a single-process Patchbay, apart from HTTP."""
        async with self.common_duties():
            await writer.run(recovery.recover)
            async with self.elected_duties(EmbeddedEngine(self.runner)):
                yield self
        with suppress(Unavailable):
            await writer.run(recovery.requeue_running)

    @asynccontextmanager
    async def common_duties(self) -> AsyncIterator[None]:
        """What every node does: follow the workspace, feed subscribers, and tend its own runs."""
        live.listeners.append(_announce)
        doorbell.listeners.append(self._ring)
        await in_thread(live.refresh)
        stop = asyncio.Event()
        watch = asyncio.create_task(watcher.watch(settings.PATCHBAY_WORKSPACE, self._reload, stop))
        try:
            async with background(
                self.consumer.run(),
                every(POLL, self._poll),
                every(frames.INTERVAL, frames.broadcast),
                every(POLL, self.runner.stop_unclaimed),
                every(POLL, self.runner.pool.tend),
                every(deliveries.INTERVAL, deliveries.flush),
            ):
                try:
                    yield
                finally:
                    await self.runner.drain(self._drain)
                    await deliveries.flush()
        finally:
            live.listeners.remove(_announce)
            doorbell.listeners.remove(self._ring)
            stop.set()
            await watch

    @asynccontextmanager
    async def elected_duties(self, engine: Engine) -> AsyncIterator[None]:
        """What one node does for all: route, guard, admit, reply, fire cron, look after agents."""
        prober = Prober(self.runner.pool, self._reload)
        sender = Sender()
        self.consumer.route_with(Router(Dispatcher(engine), self.may_route))
        try:
            async with background(
                every(0.5, prober.probe_due),
                every(0.5, prober.cancel_abandoned),
                every(POLL, sender.send_due),
                every(POLL, Scheduler().fire_due),
                every(retention.INTERVAL, partial(retention.prune_gently, live.current)),
            ):
                yield
        finally:
            self.consumer.route_with(None)
            prober.stop()
            await sender.stop(self._drain / 2)
            with suppress(Unavailable):
                await writer.run(lambda: None)  # past any group that is still admitting

    def may_route(self) -> bool:
        """Asked by the writer, in the transaction of each routing pass."""
        return True

    async def _poll(self) -> None:
        self._ring()


def _announce(snapshot: Snapshot) -> None:
    feed.note_workspace(snapshot.hash)
