"""`ctx.wait_for` and `ctx.events`, on the stored events."""

import asyncio
from functools import partial
from itertools import islice

from routesapp.bus import event_search
from routesapp.bus.background import in_thread
from routesapp.bus.writer import Unavailable, writer
from routesapp.executions import event_waits
from routesapp.models import Event as StoredEvent
from routesapp.models import moments
from routesapp.running.records import Records
from routesapp.runtime import Event, VerbError
from routesapp.runtime.events import Span, Wanted, too_many
from routesapp.runtime.journal import Journal
from routesapp.runtime.parking import Awaited

EVENT_POLL = 0.25  # seconds, and only while other work keeps the execution from parking
MOST_BYTES = 32 * 1024 * 1024  # of payloads in one answer, all of which the journal keeps


async def wait_for(
    records: Records, journal: Journal, key: str, wanted: Wanted, timeout: float
) -> Event | None:
    id_ = records.execution.id
    wait = Awaited(key, "event", await journal.deadline(key, timeout), wanted=wanted)
    try:
        while True:
            left = wait.until - moments.now()
            has_come = await writer.run_retrying(event_waits.earliest, id_, wait)
            if has_come and (event := await records.fenced(partial(event_waits.take, id_, wait))):
                return event
            if left <= 0:
                return None
            with journal.activity.waiting(wait):
                await asyncio.sleep(min(left, EVENT_POLL))
    except asyncio.CancelledError:
        if not journal.halted:  # the recipe gave this wait up, rather than parked
            journal.start(records.fenced(partial(event_waits.give_back, id_, key)))
        raise


async def read_events(wanted: Wanted, span: Span, limit: int) -> list[Event]:
    """Read apart from the writer, as this may take a while. Outlasts a database that is away."""
    while True:
        try:
            return await in_thread(_read, wanted, span, limit)
        except Unavailable:
            await asyncio.sleep(0.5)


def _read(wanted: Wanted, span: Span, limit: int) -> list[Event]:
    seqs = sorted(islice(event_search.between(*span.at(moments.now()), wanted), limit + 1))
    if len(seqs) > limit:
        raise VerbError(too_many(wanted, limit))
    found, size = [], 0
    for at in range(0, len(seqs), event_search.PAGE):
        rows = StoredEvent.objects.filter(seq__in=seqs[at : at + event_search.PAGE])
        for row in rows.order_by("seq").iterator(chunk_size=10):
            if (size := size + len(row.payload_json)) > MOST_BYTES:
                why = f"the events that match {wanted} hold over {MOST_BYTES >> 20} MB"
                raise VerbError(f"{why}; narrow the pattern, or since and until")
            found.append(event_search.as_value(row))
    return found
