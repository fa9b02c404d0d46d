"""What the far side of every agent call has in common: a port, a record, and ways to misbehave."""

import asyncio
import socket
import threading
from collections import deque

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import Response


class _Server(uvicorn.Server):
    """Stops at once, cutting its connections."""

    def cut(self):
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    async def main_loop(self):
        self.loop = asyncio.get_running_loop()
        while not self.should_exit:
            await asyncio.sleep(0.01)

    async def shutdown(self, sockets=None):
        for listener in self.servers:
            listener.close()
        self.cut()
        await self.lifespan.shutdown()


class StandIn:
    """An ASGI app on loopback, in a thread. It can stop, and come back on the same port."""

    def __init__(self):
        self._socket = self._bound(0)
        self.port = self._socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._server = None
        self.heard = []  # each piece of work that it was given
        self.headers = []  # of each POST
        self.bodies = []  # as they came
        self.failures = deque()  # the answers to the next POSTs; None lets one through
        self.held = self.peak = 0
        self._released = False

    def app(self):
        raise NotImplementedError

    def fail(self, status, body="", headers=None):
        self.failures.append(Response(body, status, headers))

    def release(self):
        self._released = True

    async def hold(self):
        """Keep a call in flight until the test releases it."""
        self.held += 1
        self.peak = max(self.peak, self.held)
        try:
            while not self._released:
                await asyncio.sleep(0.02 + self.held / 1000)
        finally:
            self.held -= 1

    def start(self):
        app = self.app()

        async def front(scope, receive, send):
            async def recorded():
                message = await receive()
                if message.get("body"):
                    self.bodies.append(message["body"])
                return message

            answer = app
            if scope.get("method") == "POST":
                self.headers.append(Headers(scope=scope))
                answer = (self.failures and self.failures.popleft()) or app
            await answer(scope, recorded, send)

        config = uvicorn.Config(front, log_config=None, ws="none", timeout_keep_alive=600)
        self._server = _Server(config)
        self._socket.listen(2048)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],))
        self._thread.start()
        return self

    def cut_connections(self):
        self._server.loop.call_soon_threadsafe(self._server.cut)

    def stop(self):
        """Connections are refused from here on, and the port stays ours."""
        if self._server:
            self._server.should_exit = True
            self._thread.join()
            self._server, self._socket = None, self._bound(self.port)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.release()
        self.stop()
        self._socket.close()

    @staticmethod
    def _bound(port):
        bound = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(("127.0.0.1", port))
        return bound
