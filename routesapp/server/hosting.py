"""Daphne, with what it lacks: a body limit, a bound on slow sockets, and a clean stop."""

# Importing this installs Twisted's asyncio reactor, so it comes before the rest of Twisted.
from daphne.server import Server, twisted_loop  # isort: skip

import asyncio
import json
import signal
import socket
import time
from collections.abc import Awaitable, Callable
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.http_protocol import WebRequest
from twisted.internet import reactor

BODY_LIMIT = 5 * 1024 * 1024
HOOK_BODY_LIMIT = 25 * 1024 * 1024
SOCKET_BUFFER = 1024 * 1024  # unsent bytes, past which a WebSocket's sender waits
SOCKET_PATIENCE = 10.0  # seconds that it waits before the reader is cut off
REQUEST_DRAIN = 5.0


class BoundedRequest(WebRequest):
    """Daphne buffers a whole body before the application runs, so the limit has to be here."""

    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # The application parses forms; Twisted would parse them first, and reject bad ones.
        super().__init__(*args, **{**kwargs, "parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        if length and length > BODY_LIMIT:
            self._check(length)
        super().gotLength(0 if self._refused else length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > BODY_LIMIT:
            self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *args: Any) -> None:
        if not self._refused:
            super().requestReceived(*args)

    def _check(self, size: int) -> None:
        limit = HOOK_BODY_LIMIT if self.channel._path.startswith(b"/hooks/") else BODY_LIMIT
        if size <= limit or self._refused:
            return
        self._refused = True
        self.requestHeaders.removeHeader(b"Expect")
        body = json.dumps({"detail": f"The request body is over {limit >> 20} MB."}).encode()
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing at once would reset a client that is still sending, before it read the answer.
        twisted_loop.call_later(2, transport.loseConnection)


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
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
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
        while time.monotonic() < deadline and self._hang_up_idle():  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    def _hang_up_idle(self) -> bool:
        """True while a request is still being answered."""
        busy = False
        for protocol, details in list(self.connections.items()):
            if "disconnected" in details:
                continue
            if isinstance(protocol, WebRequest):
                busy, protocol.channel.persistent = True, False
            else:
                protocol.serverClose(code=1000)
        return busy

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
    while transport.connected and _unsent(transport) > SOCKET_BUFFER:
        if time.monotonic() > deadline:
            transport.abortConnection()
        await asyncio.sleep(0.02)


def _unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
