"""`POST /hooks/<name>`: verify, store, and only then acknowledge."""

import asyncio
import os
from collections.abc import Awaitable
from functools import partial
from typing import Any

from routesapp.bus import compression, publish, span_queue
from routesapp.bus.lean import UNAVAILABLE, LeanConsumer, Refusal
from routesapp.bus.limits import HOOK_BODY_LIMIT
from routesapp.bus.strict_json import BadJson
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.sources import SignedSourceSpec
from routesapp.models import Delivery
from routesapp.registrar import live
from routesapp.sources import deliveries
from routesapp.sources.protocol import NoEvent, Posted, Received
from routesapp.sources.registry import kind_of

LARGE = 256 * 1024  # bytes, past which a body is verified and read apart from the event loop


class Hooks(LeanConsumer):
    async def respond(self, body: bytes) -> tuple[int, Any]:
        spec = source_named(self.scope["url_route"]["kwargs"]["name"])
        try:
            return await _take(spec, Posted(self.headers, body))
        except (Refusal, BadJson, Unavailable) as error:
            why = UNAVAILABLE if isinstance(error, Unavailable) else str(error)
            deliveries.note(spec.name, Delivery.Outcome.REFUSED, why)
            raise


def source_named(name: str) -> SignedSourceSpec:
    """The source behind /hooks/<name>, or a Refusal. The server asks before it reads a body."""
    spec = live.current().sources.get(name)
    if not isinstance(spec, SignedSourceSpec):
        raise Refusal(404, "No source takes deliveries at this address.")
    return spec


async def _take(spec: SignedSourceSpec, posted: Posted) -> tuple[int, Any]:
    received = await _receive(spec, posted)
    event = await received if isinstance(received, Awaitable) else received
    if isinstance(event, NoEvent):
        deliveries.note(spec.name, event.outcome, event.why)
        return 200, event.answer or {"detail": event.why}
    event.source = spec.name
    event.trace_json = span_queue.trace_json(posted.headers, event.cloud_event_json)
    event.dedup_key = f"source:{spec.name}:{event.dedup_key}" if event.dedup_key else None
    [receipt] = await writer.submit(publish.store, [event])
    deliveries.note_event(event, receipt)
    id_, correlation_id, duplicate = receipt
    answer = {"id": id_, "correlationId": correlation_id, "duplicate": duplicate}
    return spec.accepted_status, answer


async def _receive(spec: SignedSourceSpec, posted: Posted) -> Received:
    """Have the source's kind verify and read the request."""
    kind = kind_of(spec)
    assert kind.receive, "every kind of signed source receives"
    receive = partial(kind.receive, spec, _secret(spec))
    if compression.is_gzip(posted.headers, posted.body):
        return await compression.read_inflated(
            posted.body,
            HOOK_BODY_LIMIT,
            lambda body: receive(Posted(posted.headers, body, compressed=posted.body)),
        )
    return await asyncio.to_thread(receive, posted) if len(posted.body) > LARGE else receive(posted)


def _secret(spec: SignedSourceSpec) -> str:
    if not spec.enabled:
        raise Refusal(403, "This source is disabled.")
    if not (secret := os.environ.get(spec.secret_env, "").strip()):
        raise Refusal(403, "The variable that this source's secretEnv names is not set.")
    return secret
