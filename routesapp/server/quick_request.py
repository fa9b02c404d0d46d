"""Shortens Daphne's way into and out of the application for the requests that come in floods."""

import time
from collections.abc import Mapping
from typing import Any

from routesapp.bus.limits import SMALL
from routesapp.server.bounded_request import CLOSE, BoundedRequest, json_response

INTAKE = b"/api/events"


class QuickRequest(BoundedRequest):
    __hash__ = object.__hash__  # as Daphne's, which is in Python and is called ten times a request

    def hand_over(self) -> None:
        """A small event needs none of Daphne's work for WebSockets, proxies and query strings."""
        if self.method != b"POST" or self.uri != INTAKE or self.size >= SMALL:
            return super().hand_over()
        self.request_start = time.time()
        headers = self.requestHeaders.getAllRawHeaders()
        scope = {
            "type": "http",
            "method": "POST",
            "path": INTAKE.decode(),
            "query_string": b"",
            "headers": [
                (name.lower(), value)
                for name, values in headers
                if b"_" not in name  # Django would take it for the same name with a hyphen
                for value in values
            ],
        }
        self.application_queue = self.server.create_application(self, scope)
        self.application_queue.put_nowait({"type": "http.request", "body": self.content.read()})
        return None

    def send_json(self, status: int, body: bytes, headers: Mapping[str, str]) -> None:
        """Answer with one write to the socket, where ASGI's two messages queue twenty pieces."""
        if self.finished or self.channel is None:  # the client has left
            return
        transport = self.channel.transport
        closing = {} if self.channel.persistent else CLOSE
        data = json_response(status, body, {**closing, **headers})
        if not unsent(transport) and isinstance(sent := transport.writeSomeData(data), int):
            data = data[sent:]
        transport.write(data)
        self.startedWriting = 1
        self.finish()


def unsent(transport: Any) -> int:
    """The bytes that wait in a connection's buffer."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
