"""The live feed. The hot path only notes ids; frames are made and sent in batches, apart from it.

Subscribers join GROUP, count themselves in `subscribers`, and get
`{"type": "feed.frames", "frames": [[topic, json], ...]}`.
"""

import json
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, Literal

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from routesapp import topics
from routesapp.bus import shapes
from routesapp.bus.background import in_thread
from routesapp.models import Event, Execution, moments

GROUP = "feed"
INTERVAL = 0.05
BATCH = 500

Kind = Literal["event", "created", "updated", "completed", "workspace"]

subscribers = 0  # in this process
watched_anywhere: Callable[[], Awaitable[bool]] | None = None  # a cluster node's way to ask
_notes: deque[tuple[Kind, str]] = deque(maxlen=50_000)


def note(kind: Kind, ids: Iterable[str]) -> None:
    """Tell subscribers, on commit, of routed events, changed executions, or a workspace's hash."""
    if subscribers or settings.PATCHBAY_CLUSTER:
        transaction.on_commit(partial(_notes.extend, [(kind, id_) for id_ in ids]))


def note_workspace(hash: str) -> None:
    _notes.append(("workspace", hash))


async def broadcast() -> None:
    while _notes:
        notes = [_notes.popleft() for _ in range(min(BATCH, len(_notes)))]
        if watched_anywhere and not await watched_anywhere():
            continue
        frames = await in_thread(_frames, notes)
        await get_channel_layer().group_send(GROUP, {"type": "feed.frames", "frames": frames})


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
