"""What the server spends, under a flood, on those who watch it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from tests.bench import canvas, patchbay
from tests.bench.measures import Rows
from tests.bench.rounds import Flood, column, flood, in_turns, table
from tests.support.server import Server

NOBODY, ELSEWHERE, CANVAS = "nobody watching", "a subscriber to other topics", "an open canvas"


def watchers() -> Rows:
    with patchbay.running() as server:
        flood(patchbay.target(server), 1500)  # to warm up
        watching = {
            NOBODY: nullcontext,
            ELSEWHERE: partial(canvas.deaf_subscriber, server, "?topic=other.%23"),
            CANVAS: partial(canvas.open_page, server),
        }
        floods = in_turns({name: partial(_flood, server, each) for name, each in watching.items()})
    ratios = (ELSEWHERE, NOBODY), (CANVAS, NOBODY)
    yield from table("CPU ms for an event", column(floods, "cpu_ms"), ".2f", *ratios)


def _flood(server: Server, watcher: Callable[[], AbstractContextManager]) -> Flood:
    with watcher(), ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        return thread.submit(flood, patchbay.target(server)).result()
