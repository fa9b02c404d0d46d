"""Refuses a request while its body is still arriving: too large, to no hook, or with no room.

Daphne receives a whole body before the application runs, so these checks have to be here.
"""

import asyncio
import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from twisted.web.http import RESPONSES

from routesapp.bus.lean import RETRY_AFTER, Refusal
from routesapp.bus.limits import BODY_LIMIT, HOOK_BODY_LIMIT, MB, SMALL
from routesapp.server.bodies import Bodies
from routesapp.sources import hooks

LINGER = 5.0  # seconds that a refused client gets to stop sending, and read why

CLOSE = {"Connection": "close"}
_NO_ROOM = "Too many large requests are arriving at once. Try again shortly."


class BoundedRequest(WebRequest):
    size = 0  # the bytes of the body so far
    _in_memory = 0  # its share of Bodies.arriving_in_memory
    _in_a_file = 0  # its share of Bodies.arriving
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # The application parses forms; Twisted would parse them first, and reject bad ones.
        super().__init__(*args, **{**kwargs, "parsePOSTFormSubmission": False})
        self._bodies: Bodies = self.server.bodies

    def gotLength(self, length: int | None) -> None:
        """Twisted calls this after the headers. The length of a chunked body is None."""
        if length != 0:
            self._check_size(length or 0)
            self._check_hook()
        if self._refused:
            length = 0
        elif length and length < SMALL:
            if self._bodies.has_memory:
                self._in_memory = length
                self._bodies.arriving_in_memory += length
            else:
                length = None
        super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        self.size += len(data)
        if self.size >= SMALL and not self._refused:
            self._bodies.arriving += self.size - self._in_a_file
            self._in_a_file = self.size
            self._check_size(self.size)
            if self._bodies.overflowing:
                self._refuse(Refusal(503, _NO_ROOM, RETRY_AFTER))
        if not self._refused:
            try:
                super().handleContentChunk(data)
            except OSError:  # the disk is full
                self._refuse(Refusal(503, _NO_ROOM, RETRY_AFTER))

    def requestReceived(self, *args: Any) -> None:
        if self._refused:
            self.channel.transport.loseConnection()
        else:
            super().requestReceived(*args)

    def process(self) -> None:
        """Twisted calls this once the whole body has been received."""
        if self.size < SMALL:
            self.start_application()
        else:
            self._bodies.handle_in_turn(self.size, self.start_application)

    def start_application(self) -> asyncio.Future[Any] | None:
        """Read the body into memory, and give the task that handles it, if there is one."""
        self._stop_counting()
        if self.channel is None:  # the client has left
            return None
        self.hand_over()
        task: asyncio.Future[Any] | None
        task = self.server.connections.get(self, {}).get("application_instance")
        if task and self.size >= SMALL:
            task.add_done_callback(self._drop_unread)
        return task

    def hand_over(self) -> None:
        """Start the application, and give it the body."""
        super().process()

    def _drop_unread(self, _: object) -> None:
        """Daphne would keep what the application has not read for a while longer."""
        while self.application_queue and not self.application_queue.empty():
            self.application_queue.get_nowait()

    def connectionLost(self, reason: Any) -> None:
        self._stop_counting()
        super().connectionLost(reason)

    def _stop_counting(self) -> None:
        self._bodies.arriving_in_memory -= self._in_memory
        self._bodies.arriving -= self._in_a_file
        self._in_memory = self._in_a_file = 0

    def _check_size(self, size: int) -> None:
        limit = HOOK_BODY_LIMIT if self.channel._path.startswith(b"/hooks/") else BODY_LIMIT
        if size > limit:
            self._refuse(Refusal(413, f"The request body is over {limit // MB} MB."))

    def _check_hook(self) -> None:
        if self.channel._command == b"POST" and self.channel._path.startswith(b"/hooks/"):
            path = unquote(self.channel._path.partition(b"?")[0].decode("latin-1"))
            try:
                hooks.source_named(path.removeprefix("/hooks/").removesuffix("/"))
            except Refusal as refusal:
                self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> None:
        """Answer at once, and throw the rest of the body away."""
        if self._refused:
            return
        self._refused = True
        self._stop_counting()
        self.requestHeaders.removeHeader(b"Expect")
        body, transport = json.dumps(refusal.body).encode(), self.channel.transport
        transport.write(json_response(refusal.status, body, {**CLOSE, **refusal.headers}))
        # Closing at once would reset a client that is still sending, before it read the answer.
        asyncio.get_running_loop().call_later(LINGER, transport.loseConnection)


def json_response(status: int, body: bytes, headers: Mapping[str, str]) -> bytes:
    """The headers must be Patchbay's own words, as they are not escaped."""
    lines = [
        f"HTTP/1.1 {status} {RESPONSES[status].decode()}",
        "Content-Type: application/json",
        f"Content-Length: {len(body)}",
        "Server: patchbay",
        *map(": ".join, headers.items()),
    ]
    return "\r\n".join([*lines, "", ""]).encode() + body
