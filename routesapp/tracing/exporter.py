"""Moves spans from the database to the collector, and forgets a row only once they are taken."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from routesapp.bus.background import in_thread
from routesapp.bus.outages import Unavailable
from routesapp.registrar import live
from routesapp.tracing import backlog
from routesapp.tracing.collector import Collector, NotTaken
from routesapp.tracing.spans import Span

log = logging.getLogger(__name__)

MOST_SPANS = 512  # in one request
PAUSE = 5.0  # seconds after a request that failed


class Exporter:
    def __init__(self) -> None:
        self._collector = Collector()
        self._thread = ThreadPoolExecutor(1, "otlp")  # so that a hung collector holds no other
        self._taken = backlog.Taken([], [])  # its spans are removed as the collector takes them
        self._round: asyncio.Task[None] | None = None
        self._trouble: str | None = None
        self._resume_at = 0.0

    async def export(self) -> None:
        """Send all that waits. Cancelling this leaves the round running, for `stop` to await."""
        if self._round is None or self._round.done():
            self._round = asyncio.create_task(self._send_all())
        await asyncio.shield(self._round)

    async def stop(self, seconds: float) -> None:
        """Send what can be sent in this long. The rest stays queued for the next start."""
        try:
            with suppress(TimeoutError, Unavailable):
                async with asyncio.timeout(0 if self._trouble else seconds):
                    await self.export()
        finally:
            if self._round:
                self._round.cancel()
            self._collector.close()
            self._thread.shutdown(wait=False)

    async def _send_all(self) -> None:
        if time.monotonic() < self._resume_at:
            return
        try:
            while await self._send_some():
                pass
        except NotTaken as failure:
            self._resume_at = time.monotonic() + PAUSE
            self._report(str(failure))
            if count := await in_thread(backlog.forget_overdue):
                log.warning("the spans of %d rows were given up after waiting a day", count)

    async def _send_some(self) -> bool:
        """False once the queue had no more."""
        if not self._taken.ids:
            self._taken = await in_thread(backlog.take, live.current())
        ids, spans = self._taken
        is_full = len(ids) == backlog.ROWS or sum(span.size for span in spans) >= backlog.ENOUGH
        most = MOST_SPANS
        while spans:
            most = await self._send_first(spans, most)
        if ids:
            await in_thread(backlog.forget, ids)
            ids.clear()
        return is_full

    async def _send_first(self, spans: list[Span], most: int) -> int:
        """Send and remove up to `most` spans. Gives how many the next request may have.

        A request that is refused as too large or malformed is halved, down to the span at fault.
        """
        some = _one_request(spans[:most])
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._thread, self._collector.send, some
            )
        except NotTaken as failure:
            if not failure.is_final:
                raise
            if len(some) > 1:
                return len(some) // 2
            self._report(f"{failure}, and a span that it refuses so is dropped")
        else:
            self._report(None)
        del spans[: len(some)]
        return most

    def _report(self, trouble: str | None) -> None:
        if trouble and trouble != self._trouble:
            log.warning("the OpenTelemetry collector takes no spans: %s", trouble)
        elif self._trouble and not trouble:
            log.info("the OpenTelemetry collector takes spans again")
        self._trouble = trouble


def _one_request(spans: list[Span]) -> list[Span]:
    size = 0
    for count, span in enumerate(spans, 1):
        if (size := size + span.size) >= backlog.ENOUGH:
            return spans[:count]
    return spans
