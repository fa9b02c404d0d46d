"""What executions that wait for events cost."""

import statistics
import time
from functools import partial

from tests.bench import patchbay
from tests.bench.measures import Rows, events_per_second
from tests.support.loopback import Sink
from tests.support.server import Server
from tests.support.waiting import until

WAITING = 100_000
RECIPE = """
async def run(ctx):
    await ctx.wait_for("bench.*", subject=ctx.request.subject)
    return (await ctx.run("woken")).text
"""


def waits() -> Rows:
    """The waits' pattern matches the load's topic, so only their subjects tell them apart."""
    sink = Sink()
    with patchbay.running() as empty, patchbay.running() as server:
        server.agent("woken", kind="http", url=sink.url, skills=["report"])
        server.recipe("waiter", RECIPE, skills=["wait"])
        server.route("wait", "wait", "wait")
        until(lambda: "wait" in [route["name"] for route in server.get("/api/routes")["results"]])
        _park(server, range(1000))
        events_per_second(server, 2000)
        before = patchbay.resident_mb(server)
        _park(server, range(1000, WAITING))
        added = patchbay.resident_mb(server) - before
        yield f"MB that {WAITING:,} waiting executions add", f"{added:.0f}"
        ratios = [
            events_per_second(server, 2000) / events_per_second(empty, 2000) for _ in range(3)
        ]
        yield "Events/s beside them, to a server with none", f"{statistics.median(ratios):.2f}"
        times = [_ms_to_wake(server, sink, number) for number in range(0, WAITING, WAITING // 20)]
        figure = f"{statistics.median(times):.0f} (worst {max(times):.0f})"
        yield "Median ms, an event to its woken recipe's next call", figure
    sink.close()


def _park(server: Server, numbers: range) -> None:
    for at in range(numbers.start, numbers.stop, 1000):
        server.post(
            "/api/events", [{"topic": "wait", "subject": f"s{n}"} for n in range(at, at + 1000)]
        )
    until(partial(_all_parked, server, numbers.stop), timeout=3600)


def _all_parked(server: Server, count: int) -> bool:
    time.sleep(1)
    with patchbay.database(server) as database:
        return database.execute("SELECT COUNT(*) FROM routesapp_wait").fetchone() == (count,)


def _ms_to_wake(server: Server, sink: Sink, number: int) -> float:
    time.sleep(0.2)
    sink.calls.clear()
    began = time.perf_counter()
    server.publish("bench.done", subject=f"s{number}")
    while not sink.calls:
        time.sleep(0.001)
    return (time.perf_counter() - began) * 1000
