"""Requests that wait for an execution. A waiting request holds no thread and no connection.

One task asks the database about all of them at once, so it makes no difference which node runs the
execution, or whether a command ends it.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from django.http import QueryDict

from routesapp.api import inputs
from routesapp.bus import sql
from routesapp.bus.background import in_thread
from routesapp.bus.publish import encode
from routesapp.bus.writer import Unavailable
from routesapp.models import Execution
from routesapp.reports import shapes

POLL = 0.05  # seconds

Message = dict[str, Any]
Application = Callable[[Message, Any, Any], Awaitable[None]]


class _Waiter(NamedTuple):
    execution_id: str
    or_a_person: bool  # it is also over when the execution waits for a person
    over: asyncio.Event


_waiters: set[_Waiter] = set()
_watchers: set[asyncio.Task[None]] = set()


async def until_it_ends(execution_id: str, seconds: float, *, or_a_person: bool = False) -> None:
    """Wait until the execution has ended, or for so many seconds."""
    _waiters.add(waiter := _Waiter(execution_id, or_a_person, asyncio.Event()))
    if all(watcher.done() for watcher in _watchers):
        _watchers.add(watcher := asyncio.create_task(_watch()))
        watcher.add_done_callback(_watchers.discard)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(waiter.over.wait(), seconds)
    finally:
        _waiters.remove(waiter)


def end_all() -> None:
    """Have every waiting request answered. A server that stops leaves none without its id."""
    for waiter in _waiters:
        waiter.over.set()


async def _watch() -> None:
    while waiters := list(_waiters):
        with suppress(Unavailable):
            at_rest = await in_thread(_at_rest, list({each.execution_id for each in waiters}))
            for execution_id, or_a_person, over in waiters:
                if execution_id in at_rest and (or_a_person or at_rest[execution_id]):
                    over.set()
        await asyncio.sleep(POLL)


def _at_rest(ids: list[str]) -> dict[str, bool]:
    """Those that have ended (true) or wait for a person (false)."""
    rows = sql.query_in(
        "SELECT id, finished_at FROM routesapp_execution x WHERE id IN ({}) AND"
        " (finished_at IS NOT NULL OR status = 'pending' AND EXISTS (SELECT 1 FROM"
        " routesapp_approval a WHERE a.execution_id = x.id AND a.state = 'open'))",
        ids,
    )
    return {id_: finished_at is not None for id_, finished_at in rows}


async def as_it_stands(started: dict[str, Any]) -> dict[str, Any]:
    """An execution's JSON afresh. In an outage it stays as it was, so that its id is not lost."""
    with suppress(Unavailable):
        for fresh in await in_thread(shapes.executions, Execution.objects.filter(id=started["id"])):
            return fresh
    return started


class WaitForExecution:
    """`POST /api/executions?wait=`. Django starts the execution, and is done before the wait."""

    def __init__(self, django: Application) -> None:
        self._django = django

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        query = QueryDict(scope["query_string"])
        if scope["method"] != "POST" or "wait" not in query:
            return await self._django(scope, receive, send)
        held: list[Message] = []

        async def hold(message: Message) -> None:
            held.append(message)

        await self._django(scope, receive, hold)
        if held and held[0]["status"] == 202:
            if release_body := scope.get("release_body"):  # or other large bodies would wait too
                release_body(asyncio.current_task())
            held = await _after_waiting(held, inputs.Waiting.of(query).wait)
        for message in held:
            await send(message)
        return None


async def _after_waiting(response: list[Message], seconds: float) -> list[Message]:
    start, *chunks = response
    started = json.loads(b"".join(chunk.get("body", b"") for chunk in chunks))
    await until_it_ends(started["id"], seconds)
    execution = await as_it_stands(started)
    body = encode(execution).encode()
    headers = [header for header in start["headers"] if header[0].lower() != b"content-length"]
    headers.append((b"Content-Length", b"%d" % len(body)))
    return [
        {**start, "status": 200 if execution["finishedAt"] else 202, "headers": headers},
        {"type": "http.response.body", "body": body},
    ]
