"""Makes the live feed's frames from its notes, and sends them to subscribers.

Only the frames that someone wants are made, and only so many bytes of them at a time.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from channels.layers import get_channel_layer

from routesapp import topics
from routesapp.bus import feed, sql
from routesapp.bus.background import in_thread
from routesapp.models import Event, Execution, moments
from routesapp.reports import shapes
from routesapp.reports.thinning import Note, Thinner

INTERVAL = 0.05
BATCH = 500  # notes
MESSAGE_BYTES = 1024 * 1024  # of the payloads and answers in one message, unless it has just one


class _Planned(NamedTuple):
    """A frame that is wanted, and the rows that it will be made from."""

    topic: str
    event: str | None = None
    execution: str | None = None
    payload: dict[str, str] | None = None  # of a frame that needs no row


_thinner = Thinner()


async def broadcast() -> None:
    while feed.notes:
        notes = [feed.notes.popleft() for _ in range(min(BATCH, len(feed.notes)))]
        wanted = await feed.wanted()
        if notes := [(kind, id_) for kind, id_ in notes if kind in wanted.kinds]:
            await _tell(_thinner.keep(notes) if wanted.may_thin else notes, wanted)
        await _tell_sample()  # in a flood, this loop may not end
    await _tell_sample()


async def _tell_sample() -> None:
    if sample := _thinner.sample_if_due():
        await _tell(sample, await feed.wanted())


async def _tell(notes: list[Note], wanted: feed.Wanted) -> None:
    for index, part in enumerate(await in_thread(_plan, notes, wanted) if notes else ()):
        if index:  # the subscriber to a long run of large frames may have been cut off
            wanted = await feed.wanted()
        await _send([planned for planned in part if planned.topic in wanted])


async def _send(part: list[_Planned]) -> None:
    if part:
        frames = await in_thread(_frames, part)
        await get_channel_layer().group_send(feed.GROUP, {"type": "feed.frames", "frames": frames})


def _plan(notes: list[Note], wanted: feed.Wanted) -> list[list[_Planned]]:
    """The frames to make, in order, as the parts to send. Loads no payload."""
    frames = [planned for planned in _possible(notes, wanted) if planned.topic in wanted]
    payloads = _lookup("event", "LENGTH(payload_json)", {planned.event for planned in frames})
    answers = _lookup("execution", "LENGTH(text)", {planned.execution for planned in frames})
    parts: list[list[_Planned]] = []
    room = 0
    for planned in frames:
        size = (payloads.get(planned.event) or 0) + (answers.get(planned.execution) or 0)
        if not parts or size > room:
            parts.append([])
            room = MESSAGE_BYTES
        parts[-1].append(planned)
        room -= size
    return parts


def _possible(notes: list[Note], wanted: feed.Wanted) -> Iterator[_Planned]:
    topic_of = _lookup("event", "topic", {id_ for kind, id_ in notes if kind == "event"})
    requests = {id_ for kind, id_ in notes if kind == "created"}
    event_of = _lookup("execution", "event_id", requests) if topics.REQUEST in wanted else {}
    for kind, id_ in notes:
        if kind == "event":
            if topic_of.get(id_, topics.REQUEST) != topics.REQUEST:  # that is told as its execution
                yield _Planned(topic_of[id_], event=id_)
        elif kind == "workspace":
            yield _Planned(feed.TOPICS[kind][0], payload={"hash": id_})
        elif kind == "thinned":
            yield _Planned(feed.TOPICS[kind][0], payload={})
        else:
            if kind == "created" and id_ in event_of:
                yield _Planned(topics.REQUEST, event_of[id_], id_)
            yield _Planned(feed.TOPICS[kind][-1], execution=id_)


def _lookup(table: str, value: str, ids: set[str | None] | set[str]) -> dict[str | None, Any]:
    select = f"SELECT id, {value} FROM routesapp_{table} WHERE id IN ({{}})"
    return dict(sql.query_in(select, [id_ for id_ in ids if id_]))


def _frames(part: list[_Planned]) -> list[list[str]]:
    rows = Execution.objects.filter(id__in={p.execution for p in part if p.execution})
    items = {item["id"]: item for item in shapes.executions(rows.defer("tree_json"))}
    stored = Event.objects.filter(id__in={p.event for p in part if p.event})
    events = {row.id: shapes.event(row) for row in stored}
    made = (_make(p, events.get(p.event or ""), items.get(p.execution or "")) for p in part)
    return [[frame["topic"], json.dumps(frame)] for frame in made if frame]


def _make(
    planned: _Planned, event: dict[str, Any] | None, item: dict[str, Any] | None
) -> dict[str, Any] | None:
    """None if its rows have been deleted, or it would report progress of work that has ended."""
    if planned.payload is not None:
        return _frame(planned.topic, None, planned.payload)
    if planned.execution is None:
        return event
    if planned.topic == topics.REQUEST:
        return event and item and _request(item, event)
    if item is None or (planned.topic in feed.TOPICS["updated"] and item["finishedAt"]):
        return None
    return _frame(planned.topic, item["correlationId"], item)


def _request(item: dict[str, Any], cause: dict[str, Any]) -> dict[str, Any]:
    payload = {
        "skill": item["skill"],
        "targets": [item["agent"]] if item["agent"] else [],
        "correlationId": item["correlationId"],
        "routedBy": item["route"] or item["routedBy"],
        "topic": cause["topic"],
        "payload": cause["payload"],
    }
    return {**_frame(topics.REQUEST, item["correlationId"], payload), "id": item["id"]}


def _frame(topic: str, correlation_id: str | None, payload: Any) -> dict[str, Any]:
    return {
        "id": moments.new_id(),
        "topic": topic,
        "correlationId": correlation_id,
        "timestamp": moments.iso(moments.now()),
        "payload": payload,
    }
