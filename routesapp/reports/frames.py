"""Makes the live feed's frames from its notes, and sends them to subscribers."""

import json
from typing import Any

from channels.layers import get_channel_layer

from routesapp import topics
from routesapp.bus import feed
from routesapp.bus.background import in_thread
from routesapp.bus.feed import Kind
from routesapp.models import Event, Execution, moments
from routesapp.reports import shapes

INTERVAL = 0.05
BATCH = 500


async def broadcast() -> None:
    while feed.notes:
        notes = [feed.notes.popleft() for _ in range(min(BATCH, len(feed.notes)))]
        if feed.watched_anywhere and not await feed.watched_anywhere():
            continue
        frames = await in_thread(_frames, notes)
        await get_channel_layer().group_send(feed.GROUP, {"type": "feed.frames", "frames": frames})


def _frames(notes: list[tuple[Kind, str]]) -> list[list[str]]:
    rows = Execution.objects.filter(id__in={i for kind, i in notes if kind != "event"})
    items = {item["id"]: item for item in shapes.executions(rows.defer("tree_json"))}
    wanted = {i for kind, i in notes if kind == "event"}
    wanted |= {items[i]["eventId"] for kind, i in notes if kind == "created" and i in items}
    events = {row.id: shapes.event(row) for row in Event.objects.filter(id__in=wanted)}
    frames = []
    for kind, id_ in notes:
        if kind == "workspace":
            frames.append(_frame("flow.workspace.loaded", None, {"hash": id_}))
        elif kind == "event":
            if id_ in events and events[id_]["topic"] != topics.REQUEST:  # told as its execution
                frames.append(events[id_])
        elif item := items.get(id_):
            if kind == "created" and (cause := events.get(item["eventId"])):
                frames.append(_request(item, cause))
            if kind != "updated" or not item["finishedAt"]:
                frames.append(_frame(f"flow.item.{kind}", item["correlationId"], item))
    return [[frame["topic"], json.dumps(frame)] for frame in frames]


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
