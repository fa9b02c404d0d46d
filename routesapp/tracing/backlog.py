"""Reads the queue that `bus.span_queue` fills, and makes the spans of what is in it."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from django.db import Error as DatabaseError
from django.db.models import Exists, OuterRef, Q, QuerySet
from opentelemetry.trace import SpanKind

from routesapp.agents.redaction import Redactor, spellings
from routesapp.bus.trace_ids import Trace, sender_of, traces_of
from routesapp.config.snapshot import Snapshot
from routesapp.models import Event, Execution, Reply, Unexported, moments
from routesapp.tracing import executions
from routesapp.tracing.spans import Span

log = logging.getLogger(__name__)

ROWS = 200  # at a time
ENOUGH = 1_000_000  # characters of spans, after which no further row is read
KEPT_FOR = 86400.0  # seconds that a row waits for a collector which takes nothing

Kind = Unexported.Kind


class Taken(NamedTuple):
    ids: list[int]  # in the queue
    spans: list[Span]


class _Source(NamedTuple):
    origin_id: str
    make: Callable[[Trace], list[Span]]


def take(snapshot: Snapshot) -> Taken:
    """The spans of the oldest rows. The rows stay queued until `forget` is called."""
    queued = list(_ready().order_by("id")[:ROWS])
    sources = dict(_sources(queued, snapshot))
    traces = dict(zip(sources, traces_of([s.origin_id for s in sources.values()]), strict=True))
    taken, size = Taken([], []), 0
    for row in queued:
        if (key := (row.kind, row.row_id)) in traces and traces[key].sampled:
            spans = _make(row, sources[key], traces[key])
            taken.spans.extend(spans)
            size += sum(span.size for span in spans)
        taken.ids.append(row.id)
        if size >= ENOUGH:
            break
    return taken


def forget(ids: list[int]) -> None:
    Unexported.objects.filter(id__in=ids).delete()


def forget_overdue() -> int:
    """Give up on a part of what has waited too long, and say how many rows that was."""
    oldest = _ready().order_by("id").values_list("id", "queued_at")[: 100 * ROWS]
    cutoff = moments.now() - KEPT_FOR
    ids = [id_ for id_, queued_at in oldest if queued_at < cutoff]
    for at in range(0, len(ids), ROWS):
        forget(ids[at : at + ROWS])
    return len(ids)


def _ready() -> QuerySet[Unexported]:
    """A reply waits until it is sent or given up, and an execution that the dispatcher is yet to
    announce waits for that, as it is queued again then."""
    unsent = Reply.objects.filter(id=OuterRef("row_id"), finished_at=None)
    unannounced = Execution.objects.filter(id=OuterRef("row_id"), unannounced=True)
    return Unexported.objects.exclude(
        Q(Exists(unsent), kind=Kind.REPLY) | Q(Exists(unannounced), kind=Kind.EXECUTION)
    )


def _sources(
    queued: list[Unexported], snapshot: Snapshot
) -> Iterator[tuple[tuple[str, str], _Source]]:
    """By kind and id, each queued row that has not been pruned."""
    ids = {kind: [row.row_id for row in queued if row.kind == kind] for kind in Kind}
    redact = Redactor(spellings(snapshot))
    for event in Event.objects.filter(id__in=ids[Kind.EVENT]).defer("payload_json"):
        make = partial(_of_event, event, redact)
        yield (Kind.EVENT, event.id), _Source(event.origin_id or event.id, make)
    finished = Execution.objects.filter(id__in=ids[Kind.EXECUTION])
    for id_, event_id, origin_id in finished.values_list("id", "event__id", "event__origin_id"):
        make = partial(_of_execution, id_, snapshot)
        yield (Kind.EXECUTION, id_), _Source(origin_id or event_id, make)
    replies = Reply.objects.filter(id__in=ids[Kind.REPLY])
    for id_, event_id, origin_id in replies.values_list(
        "id", "execution__event__id", "execution__event__origin_id"
    ):
        yield (Kind.REPLY, id_), _Source(origin_id or event_id, partial(_of_reply, id_, redact))


def _make(row: Unexported, source: _Source, trace: Trace) -> list[Span]:
    """A row that raises is set aside, so that it cannot stop the rest."""
    try:
        return source.make(trace)
    except DatabaseError:
        raise
    except Exception:
        log.exception("the spans of %s %s cannot be made", row.kind, row.row_id)
        return []


def _of_event(event: Event, redact: Redactor, trace: Trace) -> list[Span]:
    """The first event of a chain is below its sender's span, and any other below its cause."""
    sender, at = sender_of(event.trace_json), event.received_at
    span = Span(
        f"event {event.topic}", trace.event(event.id, at), sender, at, at, SpanKind.CONSUMER
    )
    if event.parent_id:
        span.parent, span.kind = trace.execution(event.parent_id), SpanKind.PRODUCER
        span.links = [sender] if sender else []
    span.attributes = {
        "patchbay.event.id": event.id,
        "patchbay.event.topic": event.topic,
        "patchbay.event.matched": event.matched,
        "patchbay.correlation_id": event.correlation_id,
        "patchbay.source": event.source,
        "patchbay.subject": event.subject,
    }
    if event.routing_error:
        span.fail(event.routing_error)
    span.seal(redact)
    return [span]


def _of_execution(id_: str, snapshot: Snapshot, trace: Trace) -> list[Span]:
    rows = Execution.objects.select_related("event").defer("event__payload_json")
    return executions.spans_of(rows.get(id=id_), trace, snapshot)


def _of_reply(id_: str, redact: Redactor, trace: Trace) -> list[Span]:
    """A failed reply that is retried has a span for each time that it ended."""
    reply = Reply.objects.get(id=id_)
    began, ended = reply.created_at, reply.finished_at or reply.created_at
    own, parent = trace.span("reply", id_, ended), trace.execution(reply.execution_id)
    span = Span(f"reply {reply.source}", own, parent, began, ended, SpanKind.CLIENT)
    span.attributes = {
        "patchbay.execution.id": reply.execution_id,
        "patchbay.reply.id": id_,
        "patchbay.reply.kind": reply.kind,
        "patchbay.reply.to": reply.to,
        "patchbay.source": reply.source,
        "patchbay.status": reply.state,
        "patchbay.attempts": reply.attempts,
    }
    span.content = lambda: {"patchbay.input": reply.text}
    if reply.state == Reply.State.FAILED:
        span.fail(reply.detail)
    span.seal(redact)
    return [span]
