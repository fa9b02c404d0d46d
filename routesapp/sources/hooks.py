"""`POST /hooks/<name>`: verify, store, and only then acknowledge."""

import asyncio
import os
from functools import partial
from typing import Any

from routesapp.bus import publish
from routesapp.bus.lean import UNAVAILABLE, LeanConsumer, Refusal
from routesapp.bus.strict_json import BadJson
from routesapp.bus.writer import Unavailable, writer
from routesapp.config.sources import SignedSourceSpec
from routesapp.models import Delivery
from routesapp.registrar import live
from routesapp.sources import deliveries, registry
from routesapp.sources.protocol import Ignored, Posted

LARGE = 256 * 1024  # bytes, past which a body is verified and read apart from the event loop


class Hooks(LeanConsumer):
    async def respond(self, body: bytes) -> tuple[int, Any]:
        spec = live.current().sources.get(self.scope["url_route"]["kwargs"]["name"])
        if not isinstance(spec, SignedSourceSpec):
            raise Refusal(404, "No source takes deliveries at this address.")
        try:
            return await _take(spec, Posted(self.headers, body))
        except (Refusal, BadJson, Unavailable) as error:
            why = UNAVAILABLE if isinstance(error, Unavailable) else str(error)
            deliveries.note(spec.name, Delivery.Outcome.REFUSED, why)
            raise


async def _take(spec: SignedSourceSpec, posted: Posted) -> tuple[int, Any]:
    kind = registry.kind(spec.kind)
    assert kind.receive, "every kind of signed source receives"
    receive = partial(kind.receive, spec, _secret(spec), posted)
    new_event = await asyncio.to_thread(receive) if len(posted.body) > LARGE else receive()
    if isinstance(new_event, Ignored):
        deliveries.note(spec.name, Delivery.Outcome.IGNORED, new_event.why)
        return 200, new_event.answer or {"detail": new_event.why}
    new_event.source = spec.name
    new_event.dedup_key = (
        f"source:{spec.name}:{new_event.dedup_key}" if new_event.dedup_key else None
    )
    [receipt] = await writer.submit(publish.store, [new_event])
    deliveries.note_event(new_event, receipt)
    id_, correlation_id, duplicate = receipt
    return kind.accepted, {"id": id_, "correlationId": correlation_id, "duplicate": duplicate}


def _secret(spec: SignedSourceSpec) -> str:
    if not spec.enabled:
        raise Refusal(403, "This source is disabled.")
    if not (secret := os.environ.get(spec.secret_env, "").strip()):
        raise Refusal(403, "The variable that this source's secretEnv names is not set.")
    return secret
