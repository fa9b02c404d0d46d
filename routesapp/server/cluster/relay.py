"""What a node tells the others through Redis: that work is stored, and what subscribers want.

The work itself is in the tables, so a message that is lost loses none.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

from channels_redis.utils import create_pool
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

log = logging.getLogger(__name__)

T = TypeVar("T")
WANTED_FOR = 5  # seconds for which an announced pattern is remembered


class Relay:
    def __init__(self) -> None:
        config = settings.CHANNEL_LAYERS["default"]["CONFIG"]
        self._redis = Redis.from_pool(create_pool(config["hosts"][0]))
        self._doorbell = f"{config['prefix']}doorbell"
        self._wanted = f"{config['prefix']}wanted"  # patterns, by when they were last announced
        self._loop = asyncio.get_running_loop()
        self._rings: asyncio.Queue[str] = asyncio.Queue()
        self._waiting: set[str] = set()
        self._reachable = True

    def ring(self, kind: str) -> None:
        """Ring the elected node's doorbell, from any thread. One ring of a kind waits at a time."""
        if kind not in self._waiting:
            self._waiting.add(kind)
            self._loop.call_soon_threadsafe(self._rings.put_nowait, kind)

    async def send_rings(self) -> None:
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
        """Call `heard` for each ring, until the connection to Redis is lost."""
        with suppress(RedisError):
            async with self._redis.pubsub(ignore_subscribe_messages=True) as rings:
                await _cancellably(rings.subscribe(self._doorbell))
                while True:
                    if message := await _cancellably(rings.get_message(timeout=1)):
                        heard(message["data"].decode())

    async def announce(self, patterns: Collection[str]) -> None:
        """Have every node make the frames that match these patterns, for a few seconds."""
        now, _ = await _cancellably(self._redis.time())  # the nodes' own clocks may differ
        steps = self._redis.pipeline(transaction=False)
        steps.zadd(self._wanted, dict.fromkeys(patterns, now))
        steps.zremrangebyscore(self._wanted, "-inf", now - WANTED_FOR)
        steps.expire(self._wanted, WANTED_FOR)
        await _cancellably(steps.execute())

    async def patterns(self) -> frozenset[str]:
        """The patterns that subscribers have lately announced, on any node."""
        try:
            found: list[Any] = await _cancellably(self._redis.zrange(self._wanted, 0, -1))
        except RedisError as error:
            self._note(error)
            return frozenset()
        self._note(None)
        return frozenset(pattern.decode() for pattern in found)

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
