"""The canvas in Chromium: a large workspace, a flood, and a reader that has stopped reading."""

import asyncio
import shutil
import socket
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from tests.bench import patchbay, rig
from tests.bench.measures import Rows
from tests.support.browser import OFFLINE, Visits
from tests.support.loopback import free_port
from tests.support.server import KEY, Server

ROUTES, AGENTS = 500, 50
RELOADS = 9
RATE, FLOOD_S = 500, 60
BATCH = 10  # events in a request: one each would leave the browser and the server too little CPU
UNREAD_MB = 300

# A timer that is set during a frame runs once that frame has been painted.
STOPWATCH = f"""
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
window.drawn = new Promise((resolve) => new MutationObserver((_, observer) => {{
    if (document.querySelectorAll(".label").length < {ROUTES}) return;
    observer.disconnect();
    painted().then(() => resolve(performance.now()));
}}).observe(document, {{childList: true, subtree: true}}));
addEventListener("keydown", ({{timeStamp}}) => {{
    window.answered = painted().then(() => performance.now() - timeStamp);
}});
"""


def canvas() -> Rows:
    sink_port = free_port()
    with patchbay.running() as server:
        _enlarge(server, f"http://127.0.0.1:{sink_port}/")
        with open_page(server) as page:
            whole, drawing = zip(*(_draw_ms(page) for _ in range(RELOADS)), strict=True)
            figure = f"{statistics.median(whole):.0f} ({statistics.median(drawing):.0f} to draw)"
            yield f"ms to load and draw {ROUTES} routes, {AGENTS} agents", figure
            yield from _flood(server, page, sink_port)
    with patchbay.running() as server:
        yield _stalled(server)


def _enlarge(server: Server, url: str) -> None:
    agents = ["sink", *(f"agent-{number}" for number in range(1, AGENTS))]
    for name in agents:
        server.agent(name, kind="http", url=url)
    server.route("bench", "bench.event", agent="sink")
    for number in range(1, ROUTES):
        server.route(f"other-{number}", f"other.{number}.event", agent=agents[number % AGENTS])
    server.get("/api/graph")  # which reads the files again


@contextmanager
def open_page(server: Server) -> Iterator[Page]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        visit = Visits(browser, {})
        page = visit(server, "/system/")
        page.add_init_script(STOPWATCH)
        yield page
        if faults := visit.close():
            raise SystemExit(f"the canvas failed: {faults}")


def _draw_ms(page: Page) -> tuple[float, float]:
    """Until the graph is painted: from the reload, and from the arrival of its data."""
    page.wait_for_timeout(1000)
    page.reload()
    drawn = page.evaluate("drawn")
    data = page.evaluate("performance.getEntriesByName(`${origin}/api/graph`)[0].responseEnd")
    return drawn, drawn - data


def _flood(server: Server, page: Page, sink_port: int) -> Rows:
    """Arrow keys walk to and from the busy cable, so that its sparks stay in view."""
    load = rig.Load(
        f"{server.url}/api/events",
        events=RATE * FLOOD_S // BATCH,
        rate=RATE / BATCH,
        template=f"[{','.join([rig.DEFAULT_TEMPLATE] * BATCH)}]".replace("$PAD", "x" * 1000),
        headers=patchbay.HEADERS,
        sink_port=sink_port,
        drain=120,
    )
    page.locator('.label[data-route="bench"]').focus()
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(lambda: asyncio.run(rig.measure(load)))
        delays = _key_delays(page, FLOOD_S / 4)
        early = _heap_mb(page)
        delays += _key_delays(page, FLOOD_S * 3 / 4)
        late = _heap_mb(page)
        sending.result()
    figure = f"{statistics.median(delays):.0f} (worst {max(delays):.0f})"
    yield f"Median ms, key to paint, at {RATE} events/s", figure
    yield (
        f"MB of JS heap after {FLOOD_S // 4} s and {FLOOD_S} s of that",
        f"{early:.1f}, {late:.1f}",
    )


def _key_delays(page: Page, seconds: float) -> list[float]:
    delays, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        for key in ("ArrowLeft", "ArrowRight"):
            page.keyboard.press(key)
            delays.append(page.evaluate("answered"))
            page.wait_for_timeout(200)
    return delays


def _heap_mb(page: Page) -> float:
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"] / 2**20


def _stalled(server: Server) -> tuple[str, str]:
    _publish_mb(server, 50)  # what storing events costs is not the socket's
    before = patchbay.resident_mb(server, "VmHWM")
    with deaf_subscriber(server):
        _publish_mb(server, UNREAD_MB)
        grown = patchbay.resident_mb(server, "VmHWM") - before
    return f"MB more at the peak, a socket that leaves {UNREAD_MB} MB unread", f"{grown:.0f}"


def _publish_mb(server: Server, size: int) -> None:
    events = [{"topic": "unrouted", "payload": {"content": "x" * 50_000}}] * 20
    for _ in range(size):
        server.post("/api/events", events)
        time.sleep(0.05)


@contextmanager
def deaf_subscriber(server: Server, query: str = "") -> Iterator[None]:
    """A bare socket, as a WebSocket library would go on reading by itself."""
    handshake = (
        f"GET /api/bus/subscribe{query} HTTP/1.1",
        f"Host: 127.0.0.1:{server.port}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
        f"X-API-Key: {KEY}",
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as reader:
        reader.sendall("\r\n".join([*handshake, "", ""]).encode())
        if not (answer := reader.recv(1024)).startswith(b"HTTP/1.1 101"):
            raise SystemExit(f"the subscription was refused: {answer!r}")
        yield
