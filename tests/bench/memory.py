"""Peak memory under large events: `python -m tests.bench.memory [CASE ...]`.

Each case has a real server of its own. The server is killed if its resident memory passes CAP,
as it would be in a container of that size. A case fails if its work does not finish, or if its
peak is above LIMIT.
"""

import argparse
import asyncio
import json
import sys
import tempfile
import threading
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from aiohttp import web

from tests.bench.patchbay import HEADERS, resident_mb
from tests.support.loopback import free_port
from tests.support.server import Server

CAP = 1024  # MB
LIMIT = 500
PATIENCE = 600  # seconds for one case
EVENT = json.dumps({"topic": "large", "payload": {"content": "x" * 4_900_000}}).encode()
DELIVERY = json.dumps({"content": "x" * 25_000_000}).encode()
SECRET = "bench-secret"


class CappedServer(Server):
    def __init__(self, folder):
        super().__init__(folder, fresh=True, HOOK_SECRET=SECRET)
        self.agent_port = free_port()
        self.peak = 0.0
        self.done = threading.Event()
        threading.Thread(target=self._enforce_the_cap, daemon=True).start()

    def _enforce_the_cap(self):
        while not self.done.wait(0.01):
            self.note_peak()
            if self.peak > CAP:
                self.process.kill()

    def note_peak(self):
        with suppress(AttributeError, IndexError, OSError):  # no process is running
            self.peak = max(self.peak, resident_mb(self, "VmHWM"))

    def wire(self, agents, routes_each):
        for agent in (f"agent-{number}" for number in range(agents)):
            self.agent(agent, kind="http", url=f"http://127.0.0.1:{self.agent_port}/")
            for number in range(routes_each):
                self.route(f"{agent}-{number}", "large", agent=agent)


@asynccontextmanager
async def agents_up(server):
    async def answer(request):
        async for _ in request.content.iter_any():
            pass
        await asyncio.sleep(0.2)  # so that calls overlap, as real ones do
        return web.json_response({"text": "ok"})

    app = web.Application()
    app.router.add_post("/", answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", server.agent_port, backlog=2048).start()
    try:
        yield
    finally:
        await runner.cleanup()


async def post(client, path, body, headers=None):
    async def pieces():
        for at in range(0, len(body), 1 << 18):
            yield body[at : at + (1 << 18)]

    headers = {"Content-Length": str(len(body)), **(headers or {})}
    async with client.post(path, data=pieces(), headers=headers) as response:
        return response.status


async def all_done(client, count):
    while True:
        async with client.get("/api/executions?limit=1000") as response:
            statuses = Counter(row["status"] for row in (await response.json())["results"])
        if statuses.total() >= count and not statuses.keys() & {"queued", "running"}:
            assert statuses == {"done": count}, statuses
            return
        await asyncio.sleep(1)


async def fan_out(server, client):
    """One 4.9 MB event that matches 300 routes"""
    server.wire(agents=1, routes_each=300)
    async with agents_up(server.start()):
        assert await post(client, "/api/events", EVENT) == 202
        await all_done(client, 300)


async def backlog(server, client):
    """40 such events wait for three agents, through a restart"""
    server.wire(agents=3, routes_each=1)
    server.start()
    for _ in range(40):
        assert await post(client, "/api/events", EVENT) == 202
    server.note_peak()
    server.kill()
    async with agents_up(server):
        await asyncio.to_thread(server.start)
        await all_done(client, 120)


async def subscriber(server, client, topic="other"):
    """One such event, 200 routes, and a subscriber to another topic"""
    server.wire(agents=1, routes_each=200)
    address = f"/api/bus/subscribe?topic={topic}"
    async with agents_up(server.start()), client.ws_connect(address, max_msg_size=0):
        assert await post(client, "/api/events", EVENT) == 202
        await all_done(client, 200)


async def stalled_subscriber(server, client):
    """The same, with a subscriber to everything that reads nothing"""
    await subscriber(server, client, "%23")


async def flood(client, count, status, *request):
    """Post many large bodies at once. Small events are taken all the while."""
    large = asyncio.gather(*(post(client, *request) for _ in range(count)))
    while not large.done():
        assert await post(client, "/api/events", b'{"topic": "small"}') == 202
        await asyncio.wait([large], timeout=0.05)
    assert set(large.result()) == {status}, Counter(large.result())


async def unknown_hook(server, client):
    """Twenty 25 MB posts at once to a hook that does not exist"""
    server.start()
    await flood(client, 20, 404, "/hooks/nothing", DELIVERY)


async def real_hook(server, client):
    """The same to a real hook, without its secret and then with it"""
    server.source("real", kind="webhook", secretEnv="HOOK_SECRET")
    server.start()
    await flood(client, 20, 401, "/hooks/real", DELIVERY)
    await flood(client, 20, 202, "/hooks/real", DELIVERY, {"Authorization": f"Bearer {SECRET}"})


async def intake(server, client):
    """A hundred 4.9 MB events at once"""
    server.start()
    await flood(client, 100, 202, "/api/events", EVENT)


CASES = {
    case.__name__: case
    for case in (fan_out, backlog, subscriber, stalled_subscriber, unknown_hook, real_hook, intake)
}


async def _run(case, server):
    async with (
        asyncio.timeout(PATIENCE),
        aiohttp.ClientSession(
            server.url,
            headers={"Content-Type": "application/json", **HEADERS},
            connector=aiohttp.TCPConnector(limit=0, force_close=True),
        ) as client,
    ):
        await case(server, client)


def passes(case):
    """Run one case, and print its peak."""
    with tempfile.TemporaryDirectory() as folder:
        server, failure = CappedServer(Path(folder)), None
        try:
            asyncio.run(_run(case, server))
        except (AssertionError, OSError, aiohttp.ClientError) as error:
            failure = f"{error!r}\n{server.log[-2000:]}"
        finally:
            server.note_peak()
            server.done.set()
            server.kill()
    if server.peak > LIMIT:
        failure = "killed at the cap" if server.peak > CAP else f"over {LIMIT} MB"
    verdict = f"  FAILED: {failure}" if failure else ""
    print(f"{case.__doc__:<64} {server.peak:.0f} MB{verdict}", flush=True)
    return not failure


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CASE", help=", ".join(CASES))
    names = parser.parse_args().names or list(CASES)
    if unknown := set(names) - CASES.keys():
        parser.error(f"there is no case {min(unknown)}; choose from {', '.join(CASES)}")
    failed = [name for name in names if not passes(CASES[name])]
    sys.exit(bool(failed))
