"""The WebSocket at /api/bus/subscribe.

A close code is 4000 plus the HTTP status that means the same. Before the handshake has ended,
the client gets that status itself.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NoReturn
from urllib.parse import parse_qs

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings

from routesapp import topics
from routesapp.api import identities
from routesapp.bus import feed
from routesapp.bus.lean import UNAVAILABLE, Refusal, headers_of
from routesapp.bus.writer import Unavailable

log = logging.getLogger(__name__)

MAX_PATTERNS = 100
MAX_BEHIND = 16 * 1024 * 1024  # bytes of frames that may wait for one reader
RECHECK = 1.0  # seconds between looks at the caller's rights
LAYER_PATIENCE = 3.0


class Subscription(AsyncWebsocketConsumer):
    # The stock consumer would join the layer before the caller is known, and fail with Redis.
    channel_layer_alias = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.scope, self.base_send, self._receive = scope, send, receive
        self._headers = headers_of(scope)
        self._waiting: asyncio.Queue[str] = asyncio.Queue()
        self._behind = 0
        await receive()
        try:
            await self._subscribe()
        except Refusal as refusal:
            await self.close(4000 + refusal.status, str(refusal))
        except Unavailable:
            await self.close(4503, UNAVAILABLE)

    async def _subscribe(self) -> None:
        await identities.admit(self.scope, self._headers, "view_event")
        if not identities.key_in(self._headers) and not _same_origin(self._headers):
            raise Refusal(403, "A session can subscribe only from Patchbay's own pages.")
        self._patterns = _patterns(self.scope["query_string"])
        self._wanted = feed.Wanted(self._patterns)
        self._layer = get_channel_layer()
        self._channel = await _on_the_layer(self._layer.new_channel())
        try:
            with feed.wanting(self._patterns):
                await self._join()
                await self.accept()
                await _until_one_ends(
                    self._collect, self._deliver, self._recheck, self._wait_for_disconnect
                )
        finally:
            with suppress(Refusal):
                await _on_the_layer(self._layer.group_discard(feed.GROUP, self._channel))

    async def _join(self) -> None:
        """Repeated, as the layer and the other nodes forget a subscriber that has gone silent."""
        await _on_the_layer(self._layer.group_add(feed.GROUP, self._channel))
        await _on_the_layer(feed.announce(self._patterns))

    async def _collect(self) -> NoReturn:
        while True:
            message = await self._layer.receive(self._channel)
            if self._behind > MAX_BEHIND:
                raise Refusal(429, f"This reader fell over {MAX_BEHIND >> 20} MB behind.")
            for topic, frame in message["frames"]:
                if topic in self._wanted:
                    self._behind += len(frame)
                    self._waiting.put_nowait(frame)

    async def _deliver(self) -> NoReturn:
        while True:
            frame = await self._waiting.get()
            self._behind -= len(frame)
            await self.send(frame)

    async def _recheck(self) -> NoReturn:
        while True:
            await asyncio.sleep(RECHECK)
            await identities.admit(self.scope, self._headers, "view_event")
            with suppress(Refusal):  # Redis is away, and this socket resumes when it is back
                await self._join()

    async def _wait_for_disconnect(self) -> None:
        """The feed is read-only, so what the client sends is ignored."""
        while (await self._receive())["type"] != "websocket.disconnect":
            pass


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.close(4404, "The feed is at /api/bus/subscribe.")


def _patterns(query: bytes) -> set[str]:
    asked = parse_qs(query.decode(), keep_blank_values=True)
    patterns = asked.pop("topic", ["#"])
    mark = {("true",): feed.THIN, (): ""}.get(tuple(asked.pop("thin", ())))
    if asked or mark is None or len(patterns) > MAX_PATTERNS:
        raise Refusal(400, f"It takes only topic, at most {MAX_PATTERNS} times, and thin=true.")
    try:
        return {mark + topics.check_pattern(pattern) for pattern in patterns}
    except topics.TopicError as error:
        raise Refusal(400, f"In a URL, # is %23; {error}") from None


def _same_origin(headers: dict[str, str]) -> bool:
    origin = headers.get("origin", "")
    own = (
        settings.PATCHBAY_PUBLIC_URL,
        *(f"{s}://{headers.get('host')}" for s in ("http", "https")),
    )
    return bool(origin) and origin in own


async def _on_the_layer(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(LAYER_PATIENCE):
            return await call
    except Exception as error:  # Redis's error classes, which only a cluster can import
        log.debug("the live feed is unavailable: %r", error)  # the relay warns of it, once
        raise Refusal(503, "The live feed is unavailable. Try again shortly.") from None


async def _until_one_ends(*jobs: Callable[[], Awaitable[None]]) -> None:
    tasks = [asyncio.ensure_future(job()) for job in jobs]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
