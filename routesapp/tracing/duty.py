"""How a node turns tracing on."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from routesapp.agents import propagation
from routesapp.bus.background import every, in_thread, supervised

log = logging.getLogger(__name__)

INTERVAL = 1.0  # seconds between looks for spans to send
LAST_SEND = 2.0  # seconds that a node which stops gives the collector


async def prepare() -> None:
    """On every node: load the library before a call needs it, or say why nothing is traced."""
    if why := propagation.obstacle():
        log.warning(why)
    elif propagation.is_on():
        await in_thread(__import__, "routesapp.tracing.exporter")


@asynccontextmanager
async def exporting() -> AsyncIterator[None]:
    """On the elected node: send the spans of all nodes."""
    if not propagation.is_on():
        yield
        return
    from routesapp.tracing.exporter import Exporter

    exporter = Exporter()
    try:
        async with supervised(every(INTERVAL, exporter.export)):
            yield
    finally:
        await exporter.stop(LAST_SEND)
