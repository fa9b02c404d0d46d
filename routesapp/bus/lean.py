"""HTTP for the hot path: a Channels consumer with no channel, no middleware and no ORM."""

from collections.abc import Mapping
from typing import Any

from channels.generic.http import AsyncHttpConsumer

from routesapp.bus.publish import encode
from routesapp.bus.strict_json import BadJson
from routesapp.bus.writer import Unavailable

UNAVAILABLE = "The database is unavailable or full. Try again shortly."
RETRY_AFTER = {"Retry-After": "1"}


class Refusal(Exception):
    """Ends a request with this status. A text becomes `{"detail": text}`."""

    def __init__(self, status: int, detail: Any, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status, self.headers = status, headers or {}
        self.body = {"detail": detail} if isinstance(detail, str) else detail


def headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    """A request's headers, by their names in lower case."""
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


class LeanConsumer(AsyncHttpConsumer):
    """Subclasses write `respond`, which may raise Refusal, BadJson (400) or Unavailable (503)."""

    methods: tuple[str, ...] = ("POST",)

    async def respond(self, body: bytes) -> tuple[int, Any]:
        """The status, and the answer as JSON data."""
        raise NotImplementedError

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.headers = scope, send, headers_of(scope)
        while (message := await receive())["type"] == "http.request":
            self.body.append(message.get("body", b""))
            if not message.get("more_body"):
                return await self.handle(b"".join(self.body))
        return None

    async def handle(self, body: bytes) -> None:
        try:
            if self.scope["method"] not in self.methods:
                detail = f'Method "{self.scope["method"]}" not allowed.'
                raise Refusal(405, detail, {"Allow": ", ".join(self.methods)})
            await self._answer(*await self.respond(body), {})
        except Refusal as refusal:
            await self._answer(refusal.status, refusal.body, refusal.headers)
        except BadJson as error:
            await self._answer(400, {"detail": str(error)}, {})
        except Unavailable:
            await self._answer(503, {"detail": UNAVAILABLE}, RETRY_AFTER)

    async def _answer(self, status: int, data: Any, extra: Mapping[str, str]) -> None:
        content = encode(data).encode()
        if send_json := self.scope.get("send_json"):  # what `serve` offers beside ASGI
            return send_json(status, content, extra)
        headers = [
            (b"Content-Type", b"application/json"),
            (b"Content-Length", b"%d" % len(content)),
            *((name.encode(), value.encode()) for name, value in extra.items()),
        ]
        return await self.send_response(status, content, headers=headers)
