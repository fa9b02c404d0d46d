"""A node among several: it runs jobs, and routes for all while it is the elected one."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from routesapp.bus import doorbell, feed
from routesapp.bus.background import every, in_thread, supervised
from routesapp.bus.writer import Unavailable, writer
from routesapp.executions import approvals
from routesapp.models import Member, moments
from routesapp.registrar import live
from routesapp.running.engines.cluster.engine import ClusterEngine
from routesapp.running.engines.cluster.kept import KeptJobs
from routesapp.running.engines.cluster.worker import HEARTBEAT, run_jobs
from routesapp.server.cluster.election import Election
from routesapp.server.cluster.relay import Relay
from routesapp.server.node import DRAIN, Node

log = logging.getLogger(__name__)

CAMPAIGN = 0.5  # seconds between tries for the lock, and between checks that it is still held


class ClusterNode(Node):
    def __init__(self, drain: float = DRAIN) -> None:
        super().__init__(drain)
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self._url = approvals.local_url
        self._started_at = moments.now()
        self._election = Election()
        self._relay = Relay()
        self._kept = KeptJobs(self.runner)
        self._decided = asyncio.Event()  # set once it knows whether it is elected

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Node]:
        live.mirrors = False
        jobs = partial(run_jobs, self.runner, self._kept, self._drain)
        try:
            async with (
                self._relaying(),
                self.common_duties(),
                supervised(every(HEARTBEAT, jobs)),
                supervised(every(CAMPAIGN, self._campaign)),
            ):
                await self._decided.wait()
                await self._report()
                async with supervised(every(HEARTBEAT, self._report)):
                    yield self
        finally:
            live.mirrors = True
            with suppress(Unavailable):
                await writer.run(Member.objects.filter(name=self.name).delete)

    def is_elected(self) -> bool:
        return self._election.holds()

    async def _campaign(self) -> None:
        """Try for the election's lock, and do the elected node's duties while it is held."""
        try:
            if await writer.run(self._election.stand):
                await self._act_as_elected()
                log.warning("this node is no longer the elected one")
        except asyncio.CancelledError:
            with suppress(Unavailable):
                await writer.run(self._election.resign)
            raise
        finally:
            self._decided.set()

    async def _act_as_elected(self) -> None:
        log.info("this node, %s, is elected: it routes for the cluster", self.name)
        engine = ClusterEngine(self._kept)
        live.mirrors = True
        try:
            async with (
                self.elected_duties(engine),
                supervised(
                    every(HEARTBEAT, partial(writer.run, engine.reclaim)),
                    every(HEARTBEAT, partial(self._relay.listen, self._on_ring)),
                ),
            ):
                await self.consumer.dispatch({"type": "workspace.changed"})  # to update the rows
                self._decided.set()
                with suppress(Unavailable):
                    while await writer.run(self._election.holds):  # noqa: ASYNC110
                        await asyncio.sleep(CAMPAIGN)
        finally:
            live.mirrors = False

    @asynccontextmanager
    async def _relaying(self) -> AsyncIterator[None]:
        """Pass this node's doorbell and its subscribers' patterns on to the other nodes."""
        changed = partial(self._ring_the_elected, "changed")
        doorbell.listeners.append(changed)
        writer.after_jobs = partial(self._ring_the_elected, "written")
        feed.cluster = self._relay
        try:
            async with supervised(every(CAMPAIGN, self._relay.send_rings)):
                yield
        finally:
            doorbell.listeners.remove(changed)
            writer.after_jobs = feed.cluster = None
            await self._relay.close()

    def _ring_the_elected(self, kind: str) -> None:
        if not self.consumer.is_routing:
            self._relay.ring(kind)

    def _on_ring(self, kind: str) -> None:
        """Another node's writer has stored something, or else something there changed a table."""
        if kind == "written":
            writer.commit_soon()
        else:
            self._look_for_work()

    async def _report(self) -> None:
        """Keep this node's row in the list of members up to date."""
        snapshot = live.current()
        me = Member(
            name=self.name,
            url=self._url,
            elected=self.consumer.is_routing,
            workspace_hash=snapshot.hash,
            loaded_at=snapshot.loaded_at,
            started_at=self._started_at,
        )
        await in_thread(me.report)
        if not self._url:  # a worker's links to approvals lead to a node that serves
            approvals.local_url = await in_thread(Member.any_url)
