"""Daphne, with what it lacks: bounds on request bodies and slow sockets, and a clean stop."""

# Importing this installs Twisted's asyncio reactor, so it comes before the rest of Twisted.
from daphne.server import Server, twisted_loop  # isort: skip

import asyncio
import signal
import socket
import time
from collections.abc import Awaitable, Callable
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.http_protocol import WebRequest
from twisted.internet import reactor

from routesapp.api import waiting
from routesapp.server.bodies import Bodies
from routesapp.server.quick_request import QuickRequest, unsent

SOCKET_BUFFER = 1024 * 1024  # unsent bytes, past which a WebSocket's sender waits
SOCKET_PATIENCE = 10.0  # seconds that it waits before the reader is cut off
REQUEST_DRAIN = 5.0  # seconds that requests get to be answered when the process is told to stop


class Daphne(Server):
    def __init__(self, application: Any, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["the listener"],
            signal_handlers=False,
            request_buffer_size=1024 * 1024,
            server_name="patchbay",
        )
        self.endpoints.clear()  # the socket is bound already, so a taken port is found early
        self._listener = listener
        self._port: Any = None
        self.bodies = Bodies()
        # Twisted's timers go by the time of day, so setting the clock back would stop them.
        reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]

    def host(self, main: Callable[[asyncio.Event], Awaitable[None]]) -> None:
        """Run `main`, which is handed an event that SIGTERM and SIGINT set, and then stop."""
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            twisted_loop.add_signal_handler(number, stopping.set)
        task = asyncio.ensure_future(main(stopping), loop=twisted_loop)
        task.add_done_callback(lambda _: reactor.crash())  # type: ignore[misc]
        self.run()
        task.result()

    def open(self) -> None:
        """Start taking connections."""
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = QuickRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        self.http_factory.log = lambda request: None  # Twisted formats a line that nobody reads
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, self.http_factory
        )
        self._listener.close()

    async def close(self) -> None:
        """Take no new connection, and let the requests that have arrived be answered."""
        self._port.stopListening()
        deadline = time.monotonic() + REQUEST_DRAIN
        while time.monotonic() < deadline and self._hang_up_idle():
            waiting.end_all()
            await asyncio.sleep(0.02)

    def _hang_up_idle(self) -> bool:
        """Close the WebSockets, and say whether any request is still being answered."""
        busy = False
        for protocol, details in list(self.connections.items()):
            if "disconnected" in details:
                continue
            if isinstance(protocol, WebRequest):
                busy, protocol.channel.persistent = True, False
            else:
                protocol.serverClose(code=1000)
        return busy

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        scope["release_body"] = self.bodies.release
        if scope.get("method") == "POST":
            scope["send_json"] = protocol.send_json
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            await _until_there_is_room(protocol.transport)
            _send_at_any_size(protocol, message["text"])
        elif message["type"] == "websocket.close" and message.get("reason"):
            _close_with_reason(protocol, message["code"], message["reason"])
        else:
            await super().handle_reply(protocol, message)


def _send_at_any_size(protocol: Any, text: str) -> None:
    """The 1 MB limit on what a client sends would also refuse the frame of a large event."""
    if protocol.state == protocol.STATE_OPEN:
        limit, protocol.maxMessagePayloadSize = protocol.maxMessagePayloadSize, 0
        try:
            protocol.serverSend(text)
        finally:
            protocol.maxMessagePayloadSize = limit


def _close_with_reason(protocol: Any, code: int, reason: str) -> None:
    """Daphne drops the reason, and refuses every handshake as 403. Code 4401 here is HTTP's 401."""
    if protocol.state == protocol.STATE_CONNECTING:
        refusal = ConnectionDeny(code - 4000, ascii(reason)[1:-1])
        vars(protocol).pop("handshake_deferred").errback(refusal)
        protocol.server.protocol_disconnected(protocol)
    elif protocol.state == protocol.STATE_OPEN:
        protocol.closeHandshakeTimeout = SOCKET_PATIENCE  # a slow reader has to get this far
        protocol.sendClose(code, reason)


async def _until_there_is_room(transport: Any) -> None:
    deadline = time.monotonic() + SOCKET_PATIENCE
    while transport.connected and unsent(transport) > SOCKET_BUFFER:
        if time.monotonic() > deadline:
            transport.abortConnection()
        await asyncio.sleep(0.02)
