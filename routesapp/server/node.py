"""The background work of one process: which chores run, how often, and how they stop."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar

from django.conf import settings

from routesapp.bus import doorbell, feed, folder_retention, retention
from routesapp.bus.background import every, in_thread, supervised
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch.dispatcher import Dispatcher, Engine
from routesapp.executions import recovery
from routesapp.registrar import live
from routesapp.reports import frames
from routesapp.routing import watcher
from routesapp.routing.consumer import RoutesConsumer
from routesapp.running.engines.embedded import EmbeddedEngine
from routesapp.running.probes import Prober
from routesapp.running.runner import Runner
from routesapp.sources import deliveries
from routesapp.sources.api_calls import call_api
from routesapp.sources.cron import Scheduler
from routesapp.sources.sender import Sender
from routesapp.tracing import duty as tracing

T = TypeVar("T")

POLL = 0.2  # seconds; how soon what a command wrote, or what has come due, is seen
PROBE_POLL = 0.5  # seconds between looks for agents to probe, and for calls to cancel
DRAIN = 10.0  # seconds that calls in flight get to finish when the process is told to stop


class Node:
    """One process's share of the work. `ClusterNode` extends it for a process among several."""

    def __init__(self, drain: float = DRAIN) -> None:
        self.runner = Runner(call_api)
        self.consumer = RoutesConsumer()
        self._drain = drain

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
        with (
            _added(live.listeners, _tell_subscribers),
            _added(doorbell.listeners, self._look_for_work),
        ):
            await in_thread(live.refresh)
            await tracing.prepare()
            async with supervised(
                every(POLL, self.consumer.run),
                every(POLL, self._watch_workspace),
                every(live.SETTLING_POLL, self._reload_if_due),
                every(POLL, self._poll_for_work),
                every(frames.INTERVAL, frames.broadcast),
                every(POLL, self.runner.stop_unclaimed),
                every(POLL, self.runner.pool.tend),
                every(POLL, self.runner.recipe_loops.tend),
                every(deliveries.INTERVAL, deliveries.flush),
                every(retention.INTERVAL, folder_retention.prune_in_background),
            ):
                try:
                    yield
                finally:
                    await self.runner.drain(self._drain)
                    await deliveries.flush()

    @asynccontextmanager
    async def elected_duties(self, engine: Engine) -> AsyncIterator[None]:
        """What one node does for all: route, guard, admit, reply, fire cron, look after agents."""
        prober = Prober(self.runner.pool, self._reload)
        sender = Sender()
        try:
            with self.consumer.routing(Dispatcher(engine), self.is_elected):
                async with (
                    tracing.exporting(),
                    supervised(
                        every(PROBE_POLL, prober.probe_due),
                        every(PROBE_POLL, prober.cancel_abandoned),
                        every(POLL, sender.send_due),
                        every(POLL, Scheduler().fire_due),
                        every(retention.INTERVAL, retention.Pruner(live.current).prune),
                    ),
                ):
                    yield
        finally:
            prober.stop()
            await sender.stop(self._drain / 2)
            with suppress(Unavailable):
                await writer.run(lambda: None)  # waits for a commit that may still admit work

    def is_elected(self) -> bool:
        """Whether this node is still the one that routes. Asked inside each routing transaction."""
        return True

    def _reload(self) -> None:
        self.consumer.ring("workspace.changed")

    def _look_for_work(self) -> None:
        self.consumer.ring("work.stored")

    async def _poll_for_work(self) -> None:
        """Nothing rings the doorbell for what a command has stored, or what has come due."""
        self._look_for_work()

    async def _reload_if_due(self) -> None:
        if live.rescan_due:
            self._reload()

    async def _watch_workspace(self) -> None:
        stop = asyncio.Event()
        watch = asyncio.create_task(watcher.watch(settings.PATCHBAY_WORKSPACE, self._reload, stop))
        try:
            await asyncio.wait([watch])
        finally:
            stop.set()  # cancelling the watcher would leave its thread waiting
            await watch


@contextmanager
def _added(listeners: list[T], listener: T) -> Iterator[None]:
    listeners.append(listener)
    try:
        yield
    finally:
        listeners.remove(listener)


def _tell_subscribers(snapshot: Snapshot) -> None:
    feed.note_workspace(snapshot.hash)
