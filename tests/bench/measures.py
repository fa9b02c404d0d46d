"""Each measure yields rows of a name and a figure."""

import asyncio
import http.cookiejar
import statistics
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from functools import partial

from tests.bench import patchbay, rig
from tests.bench.patchbay import HEADERS, INTAKE
from tests.support.loopback import Sink, hang
from tests.support.server import PASSWORD, Server
from tests.support.waiting import until

Rows = Iterator[tuple[str, str]]
RUNS = 3
EVENTS = 10_000


def deliver(url: str, events: int, rate: float | None = None) -> rig.Result:
    """A loss ends the benchmark if it is Patchbay's. The others promise nothing."""
    ours = url.endswith(INTAKE)
    load = rig.Load(url, events=events, rate=rate, headers=HEADERS, drain=120 if ours else 5)
    result = asyncio.run(rig.measure(load))
    if result.delivered != result.sent:
        if ours:
            raise SystemExit(f"Patchbay did not deliver every event: {result}")
        print(f"A peer did not deliver {result.sent - result.delivered} of {result.sent} events")
    return result


def events_per_second(server: Server, events: int = EVENTS) -> float:
    """The median of three runs, after a warm-up."""
    deliver(server.url + INTAKE, events // 5)
    return statistics.median(deliver(server.url + INTAKE, events).events_per_s for _ in range(RUNS))


def reload() -> Rows:
    sink = Sink()
    with patchbay.running(1000) as server:
        server.agent("sink", kind="http", url=sink.url)
        times = [_first_delivery(server, sink, number) for number in range(20)]
    sink.close()
    figure = f"{statistics.median(times):.0f} (worst {max(times[1:]):.0f})"
    yield "Median ms, saved file to first delivery, 1,000 routes", figure


def _first_delivery(server: Server, sink: Sink, number: int) -> float:
    time.sleep(0.5)
    sink.calls.clear()
    began = time.perf_counter()
    server.route(f"new-{number}", f"new.{number}")
    while not sink.calls:
        server.publish(f"new.{number}")
        time.sleep(0.002)
    return (time.perf_counter() - began) * 1000


def start() -> Rows:
    for routes in (1, 10_000):
        with patchbay.running(routes) as server:
            again = statistics.median(_restart(server) for _ in range(RUNS))
            first = _restart(server, forget=True)
        yield f"Seconds to ready, {routes:,} routes", f"{again:.1f} ({first:.1f} with no database)"


def _restart(server: Server, forget: bool = False) -> float:
    server.stop()
    for file in server.data.iterdir() if forget else ():
        file.unlink()
    began = time.perf_counter()
    server.start().get("/health")
    return time.perf_counter() - began


def memory() -> Rows:
    sink = Sink()
    sink.answer = hang
    events = [{"topic": "bench.event", "payload": {"content": "x" * 1000}}] * 1000
    for name, concurrency, count in (
        ("2,000 in flight", 2000, 2000),
        ("100,000 waiting", 1, 10**5),
    ):
        with patchbay.running() as server:
            server.agent("sink", kind="http", url=sink.url, concurrency=concurrency)
            server.get("/api/executions")
            time.sleep(3)
            if concurrency > 1:
                yield "MB resident, idle", f"{patchbay.resident_mb(server):.0f}"
            for _ in range(count // len(events)):
                server.post("/api/events", events)
            until(partial(_in_flight, sink, concurrency))
            time.sleep(3)
            yield f"MB at the peak, {name}", f"{patchbay.resident_mb(server, 'VmHWM'):.0f}"
    sink.close()


def _in_flight(sink: Sink, count: int) -> bool:
    return sink.in_flight == count


def million() -> Rows:
    with patchbay.running() as server:
        empty = events_per_second(server)
        patchbay.fill(server, 1_000_000)
        full = events_per_second(server)
        yield "Events/s, 1,000,000 stored", f"{full:,.0f} ({full / empty:.2f} times an empty one)"
        [execution] = server.get("/api/executions?limit=1")["results"]
        browser = _logged_in(server)
        for path in (
            "/admin/",
            "/admin/routesapp/execution/",
            "/admin/routesapp/event/",
            "/admin/routesapp/approval/",
            "/admin/routesapp/route/",
            "/admin/routesapp/agent/",
            "/api/graph",
            "/api/executions",
            "/api/executions?status=error",
            "/api/events?topic=other.%23",
            f"/api/traces/{execution['correlationId']}",
        ):
            taken = statistics.median(_ms(browser, server.url + path) for _ in range(RUNS))
            yield f"ms for {path.replace(execution['correlationId'], '<id>')}", f"{taken:.0f}"


def _logged_in(server: Server) -> urllib.request.OpenerDirector:
    cookies = http.cookiejar.CookieJar()
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(cookies))
    browser.open(login := f"{server.url}/admin/login/?next=/admin/")
    [token] = [cookie.value for cookie in cookies if cookie.name == "csrftoken"]
    form = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": token}
    if "login" in browser.open(login, urllib.parse.urlencode(form).encode()).url:
        raise SystemExit("the login failed")
    return browser


def _ms(browser: urllib.request.OpenerDirector, url: str) -> float:
    began = time.perf_counter()
    browser.open(url).read()
    return (time.perf_counter() - began) * 1000
