"""The ids of traces and spans. Import this only with tracing on, as it needs the extra `otel`.

Each id is a hash of stored facts. So any node gives the same one, before and after a restart, and
a call can name its span before that span exists.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from opentelemetry.context import Context
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.sampling import Sampler
from opentelemetry.trace import (
    NonRecordingSpan,
    SpanContext,
    TraceFlags,
    TraceState,
    get_current_span,
    set_span_in_context,
)
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from routesapp.bus import sql

_W3C = TraceContextTextMapPropagator()


@dataclass(frozen=True)
class Trace:
    """The trace of one chain: its first event, and all that this causes."""

    id: int
    sampled: bool
    state: TraceState | None

    def event(self, event_id: str, received_at: float) -> SpanContext:
        """A sender may choose an event's id, so the id alone is not unique enough."""
        return self.span("event", event_id, received_at)

    def execution(self, execution_id: str) -> SpanContext:
        return self.within(execution_id, "root#1")

    def within(self, execution_id: str, key: str) -> SpanContext:
        """The span of a turn or an effect, by its key in the journal."""
        return self.span("execution", execution_id, key)

    def span(self, *facts: object) -> SpanContext:
        flags = TraceFlags(TraceFlags.SAMPLED if self.sampled else TraceFlags.DEFAULT)
        return SpanContext(self.id, _hash(8, self.id, *facts), False, flags, self.state)


def traces_of(origin_ids: Sequence[str]) -> list[Trace]:
    """The trace of each of these first events of a chain."""
    select = "SELECT id, received_at, trace_json FROM routesapp_event WHERE id IN ({})"
    stored = {row[0]: row for row in sql.query_in(select, list(set(origin_ids)))}
    return [_trace_of(*stored.get(id_, (id_, None, None))) for id_ in origin_ids]


def sender_of(trace_json: str | None) -> SpanContext | None:
    """The span that an event's headers name. None if they are absent or malformed."""
    context = _W3C.extract(json.loads(trace_json or "{}"), Context())
    span = get_current_span(context).get_span_context()
    return span if span.is_valid else None


def headers_of(span: SpanContext) -> dict[str, str]:
    headers: dict[str, str] = {}
    _W3C.inject(headers, _inside(span))
    return headers


def _trace_of(event_id: str, received_at: float | None, trace_json: str | None) -> Trace:
    sender = sender_of(trace_json)
    id_ = sender.trace_id if sender else _hash(16, event_id, received_at)
    choice = _sampler().should_sample(_inside(sender) if sender else Context(), id_, "event")
    return Trace(id_, choice.decision.is_sampled(), sender.trace_state if sender else None)


@cache
def _sampler() -> Sampler:
    """The one that OTEL_TRACES_SAMPLER names. Each standard one decides by the trace alone."""
    return TracerProvider(shutdown_on_exit=False).sampler


def _inside(span: SpanContext) -> Context:
    return set_span_in_context(NonRecordingSpan(span), Context())


def _hash(size: int, *facts: object) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(facts).encode()).digest()[:size])
