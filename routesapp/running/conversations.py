"""`ctx.run(conversation=True)`: waiting for the turn in an agent's conversation."""

import asyncio
from functools import partial
from typing import Any

from routesapp.bus.writer import writer
from routesapp.executions import conversations
from routesapp.models import moments
from routesapp.registrar import live
from routesapp.running.records import Records
from routesapp.runtime.host import Place
from routesapp.runtime.journal import Journal
from routesapp.runtime.parking import Awaited

TURN_POLL = 0.2  # seconds
PARK_AFTER = 5.0  # seconds of waiting, after which the execution gives its slot to other subjects
PARKED_FOR = 10.0  # seconds until it looks again


async def wait_for_turn(records: Records, journal: Journal, key: str, place: Place) -> Any:
    """Wait until nobody else is adding to the conversation, and give its memory."""
    id_ = records.execution.id
    await records.fenced(partial(conversations.join, id_, place))
    spec = live.current().agents.get(place.agent)
    has_turn = partial(
        conversations.has_turn, id_, place, routed_too=bool(spec and spec.conversation)
    )
    why = f"It waits for its turn in the conversation of {place.agent} on {place.subject}."
    parks_at = moments.now() + PARK_AFTER
    while not await writer.run_retrying(has_turn):
        now = moments.now()
        wait = Awaited(key, "time", now + PARKED_FOR, parks=now >= parks_at, why=why)
        with journal.activity.waiting(wait):
            await asyncio.sleep(TURN_POLL)
    return await writer.run_retrying(conversations.recall, place.agent, place.subject)
