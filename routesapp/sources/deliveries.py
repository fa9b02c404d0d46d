"""The record of recent deliveries.

Intake only adds to a short list in memory, and a timer stores the lists. So a flood of unsigned
requests costs one small write at each tick, and leaves the table no larger.
"""

from collections import defaultdict, deque

from routesapp.bus import sql
from routesapp.bus.publish import NewEvent, Receipt
from routesapp.bus.writer import Unavailable, writer
from routesapp.models import Delivery, moments

KEPT = 20  # for each source and outcome
INTERVAL = 0.5

Note = tuple[float, str, str, str | None]
Notes = dict[tuple[str, str], deque[Note]]

_notes: Notes = defaultdict(lambda: deque(maxlen=KEPT))  # used on the main loop alone


def recent(source: str) -> list[Delivery]:
    """All that is kept for a source, newest first."""
    return list(Delivery.objects.filter(source=source))


def note(source: str, outcome: Delivery.Outcome, reason: str) -> None:
    _notes[source, outcome].append((moments.now(), reason, "", None))


def note_event(new_event: NewEvent, receipt: Receipt) -> None:
    reason = (
        "This is Patchbay's own reply coming back." if new_event.own else new_event.refusal or ""
    )
    outcome = Delivery.Outcome.BARRED if reason else Delivery.Outcome.ACCEPTED
    if receipt.duplicate:
        outcome, reason = Delivery.Outcome.DUPLICATE, "This event was already stored."
    _notes[new_event.source or "", outcome].append(
        (moments.now(), reason, new_event.topic, receipt.id)
    )


async def flush() -> None:
    if not (taken := dict(_notes)):
        return
    _notes.clear()
    try:
        await writer.run(_store, taken)
    except Unavailable:
        for key, notes in taken.items():
            _notes[key] = deque([*notes, *_notes[key]], KEPT)


def _store(taken: Notes) -> None:
    for (source, outcome), notes in taken.items():
        sql.query_rows(
            'INSERT INTO routesapp_delivery (source, outcome, "at", reason, topic, event_id)'
            " VALUES {}",
            [(source, outcome, at, sql.storable(why[:500]), *event) for at, why, *event in notes],
        )
        alike = Delivery.objects.filter(source=source, outcome=outcome)
        alike.exclude(id__in=alike.order_by("-id").values("id")[:KEPT]).delete()
