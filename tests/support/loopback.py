import asyncio
import inspect
import json
import socket
import threading
from dataclasses import dataclass

from aiohttp import web


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class LoopThread:
    """An event loop that synchronous tests can hand coroutines to."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(60)

    def close(self):
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()


@dataclass
class Received:
    path: str
    headers: dict
    body: object


class Sink:
    """An HTTP agent on loopback.

    `answer` takes a call's JSON body, may be async, and gives JSON data or a web.Response.
    """

    def __init__(self):
        self.calls = []
        self.in_flight = self.peak = 0
        self.answer = lambda body: {"text": "ok"}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/run"
        self._thread = LoopThread()
        self._runner = None
        self.start()

    @property
    def bodies(self):
        return [call.body for call in self.calls]

    def start(self):
        async def listen():
            app = web.Application(client_max_size=64 * 1024**2)
            app.router.add_post("/{path:.*}", self._handle)
            self._runner = web.AppRunner(app, shutdown_timeout=0.05, handler_cancellation=True)
            await self._runner.setup()
            await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=2048).start()

        self._thread.run(listen())

    def stop(self):
        if self._runner:
            self._thread.run(self._runner.cleanup())
            self._runner = None

    def close(self):
        self.stop()
        self._thread.close()

    async def _handle(self, request):
        body = json.loads(await request.read())
        self.calls.append(Received(request.path, dict(request.headers), body))
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        try:
            answer = self.answer(body)
            answer = await answer if inspect.isawaitable(answer) else answer
        finally:
            self.in_flight -= 1
        return answer if isinstance(answer, web.StreamResponse) else web.json_response(answer)


async def hang(body=None):
    """An answer that never comes."""
    await asyncio.Future()
