"""What a node tells the others through Redis. None of it is work: the tables hold that."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from channels_redis.utils import create_pool
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from routesapp.bus import feed

log = logging.getLogger(__name__)

T = TypeVar("T")


class Relay:
    def __init__(self) -> None:
        config = settings.CHANNEL_LAYERS["default"]["CONFIG"]
        self._redis = Redis.from_pool(create_pool(config["hosts"][0]))
        self._doorbell = f"{config['prefix']}doorbell"
        self._feed = f"{config['prefix']}__group__{feed.GROUP}"
        self._loop = asyncio.get_running_loop()
        self._rings: asyncio.Queue[str] = asyncio.Queue()
        self._waiting: set[str] = set()
        self._reachable = True

    def ring(self, kind: str) -> None:
        """Ring the elected node's doorbell, from any thread. One ring of a kind waits at a time."""
        if kind not in self._waiting:
            self._waiting.add(kind)
            self._loop.call_soon_threadsafe(self._rings.put_nowait, kind)

    async def carry_rings(self) -> None:
        while True:
            kind = await self._rings.get()
            self._waiting.discard(kind)
            try:
                await _cancellably(self._redis.publish(self._doorbell, kind))
            except RedisError as error:
                self._note(error)
                await asyncio.sleep(0.5)
            else:
                self._note(None)

    async def listen(self, heard: Callable[[str], None]) -> None:
        """Until the connection is lost."""
        with suppress(RedisError):
            async with self._redis.pubsub(ignore_subscribe_messages=True) as rings:
                await _cancellably(rings.subscribe(self._doorbell))
                while True:
                    if message := await _cancellably(rings.get_message(timeout=1)):
                        heard(message["data"].decode())

    async def feed_is_watched(self) -> bool:
        """Whether any node has a subscriber, as making frames costs more than routing does."""
        try:
            [(_, nodes)] = await _cancellably(self._redis.pubsub_numsub(self._feed))
        except RedisError as error:
            self._note(error)
            return False
        self._note(None)
        return bool(nodes)

    async def close(self) -> None:
        await self._redis.aclose()

    def _note(self, error: RedisError | None) -> None:
        if error and self._reachable:
            log.warning("Redis is unreachable; work goes on, without the live feed: %s", error)
        elif not error and not self._reachable:
            log.info("Redis is back")
        self._reachable = not error


async def _cancellably(call: Awaitable[T]) -> T:
    """Redis's client sends with `wait_for`, which on Python 3.11 can lose a cancellation."""
    try:
        return await call
    finally:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
