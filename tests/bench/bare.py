"""Daphne and aiohttp alone, storing and checking nothing: the most that Patchbay could do."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import aiohttp

from tests.bench.patchbay import SINK
from tests.bench.targets import Target
from tests.support.loopback import free_port
from tests.support.server import PROJECT

_session = cache(aiohttp.ClientSession)
_calls: set[asyncio.Task[None]] = set()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    call = asyncio.create_task(_forward(json.loads((await receive())["body"])))
    _calls.add(call)
    call.add_done_callback(_calls.discard)
    headers = [(b"Content-Length", b"2")]
    await send({"type": "http.response.start", "status": 202, "headers": headers})
    await send({"type": "http.response.body", "body": b"{}"})


async def _forward(event: Any) -> None:
    async with _session().post(SINK, json=event) as response:
        await response.read()


@contextmanager
def running() -> Iterator[Target]:
    port = free_port()
    command = [sys.executable, "-m", __name__, str(port)]
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout and process.stdout.readline(), "Daphne did not start"
            yield Target(f"http://127.0.0.1:{port}/", (process.pid,))
        finally:
            process.terminate()


if __name__ == "__main__":
    from daphne.server import Server

    endpoint = f"tcp:port={sys.argv[1]}:interface=127.0.0.1"
    Server(application, [endpoint], ready_callable=lambda: print("ready", flush=True)).run()
