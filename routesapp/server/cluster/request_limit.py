"""Each request that Django handles opens a PostgreSQL connection, and a server has only so many.

A pool would bound them too, but it makes requests wait while the database is down, and hands out
dead connections once it is back.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

AT_ONCE = 12


class RequestLimit:
    """An ASGI application that lets only a few requests at a time into another."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with self._places:
            await self._application(scope, receive, send)
