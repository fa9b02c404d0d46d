"""What operators do to executions and agents. Synchronous, and works with no server running."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from routesapp import topics
from routesapp.bus import doorbell, publish, sql
from routesapp.executions import endings, lifecycle, retries
from routesapp.executions.approvals import Conflict
from routesapp.models import AgentState, Event, Execution, Status, moments
from routesapp.registrar import live

CHUNK = 200
SENT_TWICE_WITHIN = 3.0  # seconds


def request(
    skill: str,
    agent: str | None,
    payload: Any,
    *,
    by: str,
    subject: str | None = None,
    trace_json: str | None = None,
) -> Execution:
    """A direct request. The guards see it next, as they do a routed one."""
    with transaction.atomic():
        new_event = publish.NewEvent(
            topics.REQUEST, publish.encode(payload), subject=subject, actor=by, publisher=by
        )
        new_event.trace_json = trace_json
        [receipt] = publish.publish(new_event)
        row = {
            "id": moments.new_id(),
            "event_id": receipt.id,
            "correlation_id": receipt.correlation_id,
            "hop": 0,
            "quiet": False,
            "skill": skill,
            "agent": agent,
            "subject": sql.storable(subject) if subject else None,
            "routed_by": "direct",
            "started_by": by,
            "replies": False,
            "created_at": moments.now(),
        }
        lifecycle.create([row])
        return Execution.objects.get(id=row["id"])


def republish(
    event: Event, *, by: str | None = None, asked_at: float | None = None
) -> publish.Receipt:
    """Publish a copy as a new chain, through today's routes. It is not a source's, so no reply.

    Where that would do the same work twice, it gives the earlier copy as a duplicate. `asked_at`
    is when a person was asked to confirm this.
    """
    if event.topic == topics.REQUEST:
        raise Conflict("A direct request is not routed; retry its execution instead.")
    new_event = publish.NewEvent(
        event.topic,
        event.payload_json,
        subject=event.subject,
        actor=event.actor,
        own=event.own,
        refusal=event.refusal,
        quiet=event.quiet,
        cloud_event_json=event.cloud_event_json,
        publisher=by,
    )
    with transaction.atomic():
        _lock_events({event.id})
        if copy := _standing_copy(event, asked_at or moments.now()):
            return publish.Receipt(copy.id, copy.correlation_id, duplicate=True)
        [receipt] = publish.publish(new_event)
        Event.objects.filter(id=receipt.id).update(replay_of=event.id)
    return receipt


def _standing_copy(event: Event, asked_at: float) -> Event | None:
    """The event's latest copy, if it went by today's files, and is new or still at work."""
    copy = Event.objects.filter(replay_of=event.id).defer("payload_json").order_by("seq").last()
    if not copy or copy.routed_with is None:
        return copy
    if not (copy.routed_with and live.current().hash.startswith(copy.routed_with)):
        return None
    is_new = copy.received_at > asked_at - SENT_TWICE_WITHIN
    return copy if is_new or copy.executions.filter(finished_at=None).exists() else None


def interrupt(execution: Execution, *, by: str) -> None:
    if not _interrupt([execution.id], by):
        execution.refresh_from_db()
        raise Conflict(f"It has already ended as {execution.status}.")


def retry(execution: Execution, *, by: str | None = None) -> Execution:
    """A new, linked execution for the same event, or the retry that is unfinished or succeeded.

    After a retry that failed, the new one follows that, and so keeps its steps too.
    """
    if execution.finished_at is None:
        raise Conflict(f"It is still {execution.status}; interrupt it first.")
    with transaction.atomic():
        latest = _lock_latest_retries([execution]).get(execution.id)
        if latest and retries.stands(latest):
            return latest
        return _retry([latest or execution], by)[0]


def interruptible(executions: QuerySet[Execution]) -> QuerySet[Execution]:
    return executions.filter(finished_at=None)


def retryable(executions: QuerySet[Execution]) -> QuerySet[Execution]:
    """Those that have ended and have no retry yet, so that a bulk retry is safe to repeat.

    An event that went into a batch is left out, as a retry of the batch carries it.
    """
    again = Execution.objects.filter(retry_of=OuterRef("id"))
    return executions.filter(~Exists(again), finished_at__isnull=False).exclude(reason="batched")


def interrupt_all(executions: QuerySet[Execution], *, by: str) -> Iterator[int]:
    """Interrupt these in short transactions, and yield how many each has ended."""
    for chunk in _chunks(interruptible(executions)):
        yield _interrupt([execution.id for execution in chunk], by)


def retry_all(executions: QuerySet[Execution], *, by: str | None = None) -> Iterator[int]:
    """Retry these, oldest first, in short transactions, and yield how many each has queued."""
    for chunk in _chunks(retryable(executions)):
        with transaction.atomic():
            meanwhile = _lock_latest_retries(chunk)
            queued = _retry([row for row in chunk if row.id not in meanwhile], by)
        yield len(queued)


def pause(agent: str, *, by: str) -> None:
    """Hold the agent's work in the queue. Its calls in flight finish."""
    paused = {"paused_at": moments.now(), "paused_by": by}
    AgentState.objects.update_or_create(name=agent, defaults=paused)


def resume(agent: str) -> None:
    AgentState.objects.filter(name=agent).update(paused_at=None, paused_by="")
    transaction.on_commit(doorbell.ring)


def _chunks(executions: QuerySet[Execution]) -> Iterator[list[Execution]]:
    """The rows that exist now, in chunks. So a retry that fails at once is not retried in turn."""
    newest = Execution.objects.order_by("-id").values_list("id", flat=True).first() or ""
    executions = executions.filter(id__lte=newest).defer("text", "tree_json").order_by("id")
    after = ""
    while chunk := list(executions.filter(id__gt=after)[:CHUNK]):
        after = chunk[-1].id
        yield chunk


def _interrupt(ids: Sequence[str], by: str) -> int:
    with transaction.atomic():
        transaction.on_commit(doorbell.ring)
        return len(endings.cut(ids, Status.INTERRUPTED, f"{by} interrupted it."))


def _lock_latest_retries(executions: Sequence[Execution]) -> dict[str, Execution]:
    _lock_events({execution.event_id for execution in executions})  # which all tries share
    return retries.latest_of(executions)


def _lock_events(ids: set[str]) -> None:
    """Until the transaction ends, so that two people's retries or replays take turns."""
    list(Event.objects.filter(id__in=ids).select_for_update().order_by("seq").values_list("seq"))


def _retry(executions: Sequence[Execution], by: str | None) -> list[Execution]:
    same = ("event_id", "correlation_id", "subject", "hop", "quiet", "skill", "agent", "route")
    rows = [
        {
            **{name: getattr(old, name) for name in (*same, "replies")},
            "id": moments.new_id(),
            "routed_by": "retry",
            "retry_of": old.id,
            "started_by": by,
            "created_at": moments.now(),
        }
        for old in executions
    ]
    transaction.on_commit(doorbell.ring)
    lifecycle.create(rows)
    return list(Execution.objects.filter(id__in=[row["id"] for row in rows]).order_by("id"))
