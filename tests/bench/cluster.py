"""A cluster on one machine: how fast it is, and which process the time goes to."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.bench import patchbay, targets
from tests.bench.measures import Rows
from tests.bench.rounds import EVENTS, column, flood, in_turns, table
from tests.bench.targets import Target
from tests.support.cluster import Cluster, Services, missing_programs
from tests.support.loopback import Sink
from tests.support.server import Server
from tests.support.waiting import until

CLUSTER, ALONE = "one serve and one worker", "a single process"
PROCESSES = ("serve", "the worker", "PostgreSQL", "Redis")
BACKLOG = 1000


def cluster() -> Rows:
    if why := missing_programs():
        yield "The cluster is left out", why
        return
    sink = Sink()
    with _running(sink) as (front, nodes), patchbay.running() as alone:
        _wire_slow_lane(alone, sink)
        both = {CLUSTER: nodes, ALONE: patchbay.target(alone)}
        for target in both.values():
            flood(target, 1500)  # to warm up
        before = targets.cpu_seconds(nodes.pids)
        floods = in_turns({name: partial(flood, target) for name, target in both.items()})
        yield from table("Events/s", column(floods, "events_per_s"), ",.0f", (CLUSTER, ALONE))
        yield from table("CPU ms for an event", column(floods, "cpu_ms"), ".2f")
        after, events = targets.cpu_seconds(nodes.pids), EVENTS * len(floods[CLUSTER])
        for name, first, last in zip(PROCESSES, before, after, strict=True):
            yield f"  of that, in {name}", f"{(last - first) / events * 1000:.2f}"
        servers = {CLUSTER: front, ALONE: alone}
        times = in_turns({name: partial(_drain, each, sink) for name, each in servers.items()})
        yield from table(f"Seconds for {BACKLOG:,} at concurrency 4", times, ".1f")
    sink.close()


@contextmanager
def _running(sink: Sink) -> Iterator[tuple[Server, Target]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Services(durable=True) as services,
        Cluster(services, Path(folder), fresh=True) as nodes,
    ):
        patchbay.wire(nodes, routes=1)
        _wire_slow_lane(nodes, sink)
        worker = nodes.worker().start()  # alone, so it is elected
        front = nodes.serve().start()
        started = front, worker, services.postgres, services.redis
        yield front, Target(front.url + patchbay.INTAKE, tuple(s.process.pid for s in started))


def _wire_slow_lane(files: Server | Cluster, sink: Sink) -> None:
    files.agent("narrow", kind="http", url=sink.url, concurrency=4, skills=["queue"])
    files.route("narrow", "narrow", "queue")


def _drain(server: Server, sink: Sink) -> float:
    sink.calls.clear()
    began = time.perf_counter()
    server.post(patchbay.INTAKE, [{"topic": "narrow"}] * BACKLOG)
    until(lambda: len(sink.calls) >= BACKLOG, 300)
    return time.perf_counter() - began
