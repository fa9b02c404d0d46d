"""How a node's long-lived tasks use the database and survive their own failures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn, TypeVar

from django.db import InterfaceError, OperationalError, connection

from routesapp.bus.writer import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
_threads = ThreadPoolExecutor(4, "database")


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    """Use the ORM from an event loop, apart from the writer. May raise Unavailable."""

    def call() -> T:
        try:
            return function(*args)
        except (OperationalError, InterfaceError) as error:
            connection.close()
            raise Unavailable(" ".join(str(error).split())) from error

    return await asyncio.get_running_loop().run_in_executor(_threads, call)


async def every(seconds: float, chore: Callable[[], Awaitable[object]]) -> NoReturn:
    """Do a chore now and after each pause. A failure is logged once, until it changes."""
    last = None
    while True:
        try:
            await chore()
            last = None
        except Exception as error:
            if repr(error) != last and not isinstance(error, Unavailable):  # the writer logs those
                log.exception("%s failed", getattr(chore, "__qualname__", chore))
            last = repr(error)
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError  # a library in the chore swallowed it
        await asyncio.sleep(seconds)
