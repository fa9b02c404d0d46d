"""A node's chores: how they repeat, use the database, and report their failures to /health."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar

from routesapp.bus.outages import Unavailable, as_unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
Chore = Callable[[], Awaitable[object]]

FAILURES_TO_REPORT = 3  # in a row
FORGIVEN_AFTER = 10.0  # seconds that an attempt must last, past its pause, to count as working

_threads = ThreadPoolExecutor(4, "database")


class _Failures(NamedTuple):
    in_a_row: int
    last: str
    forgiven_at: float


_failures: dict[str, _Failures] = {}  # by the chore's name
_supervisors: set[asyncio.Task[None]] = set()


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    """Use the ORM from an event loop, apart from the writer. May raise Unavailable."""

    def call() -> T:
        try:
            return function(*args)
        except Exception as error:
            if unavailable := as_unavailable(error):
                raise unavailable from error
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, call)


@asynccontextmanager
async def supervised(*chores: Coroutine[Any, Any, NoReturn]) -> AsyncIterator[None]:
    """Run chores, each made by `every`, until the block ends."""

    async def supervise() -> None:
        async with asyncio.TaskGroup() as group:
            for chore in chores:
                group.create_task(chore)

    # In a task of its own, as a TaskGroup would wrap the block's own errors in an ExceptionGroup.
    supervisor = asyncio.create_task(supervise())
    supervisor.add_done_callback(_log_an_early_end)
    _supervisors.add(supervisor)
    try:
        await asyncio.sleep(0)  # so that the chores are started, and can be cancelled
        yield
    finally:
        _supervisors.remove(supervisor)
        supervisor.cancel()
        await asyncio.wait([supervisor])


def _log_an_early_end(supervisor: asyncio.Task[None]) -> None:
    if not supervisor.cancelled():
        log.critical("background work has stopped", exc_info=supervisor.exception())


async def every(seconds: float, chore: Chore) -> NoReturn:
    """Do a chore now, and again after each pause, whether or not it fails."""
    name = _name_of(chore)
    try:
        while True:
            await attempt(name, chore, seconds)
            await asyncio.sleep(seconds)
    finally:
        _failures.pop(name, None)


async def attempt(name: str, chore: Chore, pause: float = 0.0) -> None:
    """Do once a chore that will be tried again. A failure is logged once, until it changes."""
    task = asyncio.current_task()
    assert task
    try:
        await chore()
    except Unavailable:
        pass  # the writer reports an outage, once for all
    except (Exception, asyncio.CancelledError) as error:
        if not task.cancelling():
            _note_failure(name, error, pause)
    else:
        _failures.pop(name, None)
    if task.cancelling():  # also where a library in the chore swallowed the cancellation
        raise asyncio.CancelledError


def _note_failure(name: str, error: BaseException, pause: float) -> None:
    before = _failures.get(name, _Failures(0, "", 0.0))
    if repr(error) != before.last:
        log.error("%s failed", name, exc_info=error)
    now = time.monotonic()
    in_a_row = before.in_a_row + 1 if now < before.forgiven_at else 1
    _failures[name] = _Failures(in_a_row, repr(error), now + pause + FORGIVEN_AFTER)


def _name_of(chore: Any) -> str:
    if isinstance(chore, partial):  # as in partial(writer.run, function)
        return " ".join(_name_of(part) for part in (chore.func, *chore.args) if callable(part))
    return str(getattr(chore, "__qualname__", type(chore).__name__))


def is_running() -> bool:
    """Whether this process runs a node, and not only the ASGI application."""
    return bool(_supervisors)


def problems() -> list[str]:
    """The failing chores, for /health. That needs no login, so their errors stay in the log."""
    now = time.monotonic()
    found = [
        f"the background task {name} keeps failing; the log says why"
        for name, failures in list(_failures.items())
        if failures.in_a_row >= FAILURES_TO_REPORT and now < failures.forgiven_at
    ]
    if any(supervisor.done() for supervisor in list(_supervisors)):
        found.append("background work has stopped, so Patchbay needs a restart; the log says why")
    return found


async def finish_or_cancel(tasks: Collection[asyncio.Task[None]], seconds: float | None) -> None:
    """Let tasks go on for so long, then cancel the rest and wait for them to end."""
    if tasks:
        _, late = await asyncio.wait(tasks, timeout=seconds)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)
