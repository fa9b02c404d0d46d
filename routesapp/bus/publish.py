"""The one way an event is stored."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction

from routesapp.bus import doorbell, meters, payloads, sql
from routesapp.models import moments

_INSERT = "INSERT INTO routesapp_event ({columns}) VALUES {values}"
_FITS_A_URL = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._:-]{0,127}")


@dataclass(slots=True)
class NewEvent:
    """An event before it is stored. Its maker has checked the topic. See Event for the fields."""

    topic: str
    payload_json: str = "{}"  # from encode()
    id: str | None = None  # the id it would like; it gets another if that is taken
    dedup_key: str | None = None  # starts with the sender's scope, such as "source:github:"
    correlation_id: str | None = None
    parent_id: str | None = None
    subject: str | None = None
    actor: str | None = None
    source: str | None = None
    reply_to: str | None = None
    own: bool = False
    refusal: str | None = None
    quiet: bool = False
    cloud_event_json: str | None = None  # from encode()
    publisher: str | None = None
    trace_json: str | None = None  # from span_queue.trace_json()


class Receipt(NamedTuple):
    id: str
    correlation_id: str
    duplicate: bool


class Lineage(NamedTuple):
    """What an event inherits from the execution that caused it."""

    correlation_id: str
    origin_id: str
    hop: int
    quiet: bool


class UnknownParent(ValueError):
    pass


encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def publish(*new_events: NewEvent) -> list[Receipt]:
    """Store events, all or none, from synchronous code. Joins a transaction that is open."""
    with transaction.atomic():
        [receipts] = store([new_events])
        transaction.on_commit(doorbell.ring)
    return receipts


def store(batches: Sequence[Sequence[NewEvent]]) -> list[list[Receipt]]:
    """Store batches of events. From the event loop: `await writer.submit(store, new_events)`."""
    new_events = [new_event for batch in batches for new_event in batch]
    stored = insert(new_events, _lineages({d.parent_id for d in new_events if d.parent_id}))
    meters.count(meters.events, ("duplicate" if r.duplicate else "new" for r in stored))
    receipts = iter(stored)
    return [[next(receipts) for _ in batch] for batch in batches]


def insert(new_events: Sequence[NewEvent], parents: dict[str, Lineage]) -> list[Receipt]:
    """Store events whose parents are known. The unique indexes decide what is a duplicate."""
    now = moments.now()
    rows = [_row(new_event, parents, now) for new_event in new_events]
    if not any(event.id or event.dedup_key for event in new_events):  # none can be a duplicate
        sql.query_named_rows(_INSERT, rows)
        return [Receipt(row["id"], row["correlation_id"], False) for row in rows]
    unless_taken = f"{_INSERT} ON CONFLICT DO NOTHING RETURNING id, dedup_key"
    stored = set(sql.query_named_rows(unless_taken, rows))
    receipts = []
    for event, row in zip(new_events, rows, strict=True):
        if (key := (row["id"], row["dedup_key"])) in stored:
            stored.remove(key)
            receipts.append(Receipt(row["id"], row["correlation_id"], False))
        else:
            receipts.append(_after_conflict(event, row["dedup_key"], parents))
    return receipts


def _after_conflict(
    new_event: NewEvent, dedup_key: str | None, parents: dict[str, Lineage]
) -> Receipt:
    for id_, correlation_id in sql.query(
        "SELECT id, correlation_id FROM routesapp_event WHERE dedup_key = %s", [dedup_key]
    ):
        return Receipt(id_, correlation_id, True)
    new_event.id = None  # another sender's event has that id
    return insert([new_event], parents)[0]


def _row(event: NewEvent, parents: dict[str, Lineage], now: float) -> dict[str, Any]:
    id_ = event.id if event.id and _FITS_A_URL.fullmatch(event.id) else moments.new_id()
    parent = parents[event.parent_id] if event.parent_id else None
    once = event.dedup_key and hashlib.sha256(ascii(event.dedup_key).encode()).hexdigest()[:40]
    return {
        "id": id_,
        "correlation_id": _label(event.correlation_id)
        or (parent.correlation_id if parent else id_),
        "dedup_key": once,
        "topic": event.topic,
        "payload_json": event.payload_json,
        "footprint": payloads.footprint(event.payload_json),
        "subject": _label(event.subject),
        "actor": _label(event.actor),
        "publisher": _label(event.publisher),
        "received_at": now,
        "parent_id": event.parent_id,
        "origin_id": parent and parent.origin_id,
        "hop": parent.hop + 1 if parent else 0,
        "quiet": event.quiet or bool(parent and parent.quiet),
        "source": event.source,
        "reply_to": _label(event.reply_to),
        "own": event.own,
        "refusal": _label(event.refusal),
        "cloud_event_json": event.cloud_event_json,
        "trace_json": event.trace_json,
        "matched": 0,
    }


def _label(text: str | None) -> str | None:
    return sql.storable(text[:500]) if text else None


def _lineages(ids: set[str]) -> dict[str, Lineage]:
    rows = sql.query_in(
        "SELECT x.id, x.correlation_id, COALESCE(e.origin_id, x.event_id), x.hop, x.quiet"
        " FROM routesapp_execution x LEFT JOIN routesapp_event e ON e.id = x.event_id"
        " WHERE x.id IN ({})",
        list(ids),
    )
    found = {id_: Lineage(*rest) for id_, *rest in rows}
    if unknown := ids - found.keys():
        raise UnknownParent(f"no execution has the id {min(unknown)!r}")
    return found
