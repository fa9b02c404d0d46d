"""`POST /api/events`: the hot path."""

from typing import Any

from routesapp import topics
from routesapp.api import errors, identities, inputs
from routesapp.bus import compression, publish, span_queue, strict_json
from routesapp.bus.lean import LeanConsumer, Refusal
from routesapp.bus.limits import BODY_LIMIT
from routesapp.bus.writer import writer
from routesapp.config.errors import Invalid

MAX_EVENTS = 1000


class Intake(LeanConsumer):
    async def respond(self, body: bytes) -> tuple[int, Any]:
        caller = await identities.admit(self.scope, self.headers, "add_event")
        if compression.is_gzip(self.headers, body):
            data = await compression.read_inflated(body, BODY_LIMIT, strict_json.read)
        else:
            data = strict_json.read(body)
        new_events = _batch(data) if isinstance(data, list) else [_single(data)]
        once = self.headers.get("idempotency-key")
        trace_json = span_queue.trace_json(self.headers)
        for index, new_event in enumerate(new_events):
            if why := forbidden(new_event.topic, caller.topics):
                raise Refusal(403, why)
            new_event.publisher, new_event.trace_json = caller.name, trace_json
            if new_event.id or once:
                token = new_event.id or (f"{once}\0{index}" if index else once)
                new_event.dedup_key = f"{caller.scope}:{token}"
        try:
            receipts = [receipt_of(r) for r in await writer.submit(publish.store, new_events)]
        except publish.UnknownParent as error:
            raise Refusal(400, {"parentId": [str(error)]}) from None
        return 202, receipts if isinstance(data, list) else receipts[0]


def new_event_of(data: Any) -> publish.NewEvent:
    """Raises Invalid."""
    event = inputs.NewEvent.read(data)
    return publish.NewEvent(
        event.topic,
        publish.encode(data.get("payload", {})),
        id=event.id,
        correlation_id=event.correlation_id,
        parent_id=event.parent_id or None,
        subject=event.subject,
        actor=event.actor,
    )


def forbidden(topic: str, allowed: topics.Trie[bool] | None = None) -> str | None:
    """Why a client may not publish this topic."""
    if topic.startswith(topics.RESERVED):
        return f'Only Patchbay publishes under "{topic.partition(".")[0]}.".'
    if allowed and not allowed.match(topic):
        return f'This key may not publish to "{topic}".'
    return None


def receipt_of(receipt: publish.Receipt) -> dict[str, Any]:
    id_, correlation_id, duplicate = receipt
    return {"id": id_, "correlationId": correlation_id, "duplicate": duplicate}


def _single(data: Any) -> publish.NewEvent:
    try:
        return new_event_of(data)
    except Invalid as error:
        raise Refusal(400, errors.by_field(error.flaws)) from None


def _batch(items: list[Any]) -> list[publish.NewEvent]:
    if len(items) > MAX_EVENTS:
        raise Refusal(400, f"One request takes at most {MAX_EVENTS} events, not {len(items)}.")
    new_events, refused = [], {}
    for index, item in enumerate(items):
        try:
            new_events.append(_single(item))
        except Refusal as refusal:
            refused[str(index)] = refusal.body
    if refused:
        raise Refusal(400, refused)
    return new_events
