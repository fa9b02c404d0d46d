"""Makes asyncio's helpers start the same tasks, in the same order, on every Python.

A journal's keys hold the names of a recipe's tasks, so a helper that differs would break a replay
after Python is upgraded. Two do. asyncio has no hook in either, so they are replaced. Outside a
recipe, and inside a step, they call asyncio's own.
"""

import asyncio
from collections.abc import Awaitable, Iterable
from typing import Any

from routesapp.runtime import branches

_wait_for = asyncio.wait_for
_as_completed = asyncio.as_completed


def install() -> None:
    """Call this before a recipe is imported, as it may say `from asyncio import wait_for`."""
    for module in asyncio, asyncio.tasks:
        vars(module).update(wait_for=wait_for, as_completed=as_completed)


async def wait_for(fut: Awaitable[Any], timeout: float | None) -> Any:
    """Waits in the caller's task, as Python 3.12 does. 3.11 would start a task."""
    branch = branches.of_recipe()
    if branch is None or timeout is None or timeout <= 0 or asyncio.isfuture(fut):
        return await _wait_for(fut, timeout)  # for these, every Python starts the same tasks
    with branches.setting(branches.current, branch.inside_wait_for(fut)):
        async with asyncio.timeout(timeout):
            return await fut


def as_completed(fs: Iterable[Awaitable[Any]], *, timeout: float | None = None) -> Any:
    """Starts the tasks at once and in order. asyncio's own starts them in a set's order, and
    before Python 3.13 only when the first result is asked for."""
    if branches.of_recipe() and not isinstance(fs, Awaitable):
        fs = [asyncio.ensure_future(awaitable) for awaitable in dict.fromkeys(fs)]
    return _as_completed(fs, timeout=timeout)
