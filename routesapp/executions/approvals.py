"""Waiting for a person: one table for questions, `ctx.ask` and the destructive guards."""

from django.conf import settings
from django.db import transaction

from routesapp import topics
from routesapp.bus import doorbell, feed, publish, sql
from routesapp.bus.headers import EventHeader
from routesapp.executions import outbox
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Approval, Execution, Reply, Status, moments
from routesapp.runtime.values import Answer, NewApproval

local_url = ""  # where this process serves, for links when PATCHBAY_PUBLIC_URL is not set


class Conflict(Exception):
    """What was asked does not fit the state that the execution is in."""


def link(approval_id: str) -> str:
    base = settings.PATCHBAY_PUBLIC_URL or local_url
    return f"{base}/admin/routesapp/approval/{approval_id}/change/"


def pose(work: AdmittedExecution, key: str, question: NewApproval, timeout: float) -> Approval:
    """The row for this question. Only the first call, in any run, announces it."""
    now = moments.now()
    approval, created = Approval.objects.get_or_create(
        execution_id=work.id,
        key=key,
        defaults={
            "id": moments.new_id(),
            "kind": question.kind,
            "agent": question.agent,
            "skill": sql.storable(question.skill),
            "prompt": sql.storable(question.prompt),
            "input": sql.storable(question.input),
            "created_at": now,
            "expires_at": now + timeout,
        },
    )
    if created:
        _announce(work, approval)
    return approval


def _announce(work: AdmittedExecution, approval: Approval) -> None:
    url = link(approval.id)
    payload = {"content": approval.prompt, "executionId": work.id, "url": url}
    topic = topics.build("agent", "input", "request", work.agent)
    publish.publish(
        publish.NewEvent(topic, publish.encode(payload), parent_id=work.id, subject=work.subject)
    )
    if approval.kind == Approval.Kind.QUESTION:
        outbox.reply(work, approval.key, Reply.Kind.QUESTION, approval.prompt)
    else:
        outbox.reply(work, approval.key, Reply.Kind.APPROVAL, f"Waiting for approval: {url}")
    feed.note("updated", [work.id])


def answer_of(approval: Approval) -> Answer | None:
    if approval.state == Approval.State.OPEN:
        return None
    approved = approval.state == Approval.State.APPROVED
    expired = approval.state == Approval.State.EXPIRED
    return Answer(approval.id, approved, approval.text, approval.answered_by, expired)


def answer(execution_id: str, pending_id: str, *, approved: bool, text: str = "", by: str) -> None:
    """Decide one open question, once. Raises Conflict for a stale or repeated answer."""
    state = Approval.State.APPROVED if approved else Approval.State.REJECTED
    named = Approval.objects.filter(id=sql.storable(pending_id), execution_id=execution_id)
    with transaction.atomic():
        _lock([execution_id])
        now = moments.now()
        if named.filter(state=Approval.State.OPEN, expires_at__gt=now).update(
            state=state, text=sql.storable(text), answered_by=by, answered_at=now
        ):
            return _wake([execution_id], now)
    if (approval := named.first()) is None:
        raise Conflict(f"This execution has no question with the id {pending_id!r}.")
    if approval.answered_by:
        raise Conflict(f"This was already {approval.state} by {approval.answered_by}.")
    raise Conflict("This was withdrawn." if approval.state == "withdrawn" else "This has expired.")


def answer_by_message(agent: str, message: EventHeader) -> str | None:
    """Let a message answer the agent's own question in its thread. Gives the asking execution."""
    question = Approval.objects.filter(
        kind=Approval.Kind.QUESTION,
        state=Approval.State.OPEN,
        execution__finished_at=None,
        execution__agent=agent,
        execution__subject=message.subject,
    ).first()
    if question is None or (text := message.content()) is None:
        return None
    by = message.actor or "a message"
    try:
        answer(question.execution_id, question.id, approved=True, text=text, by=by)
    except Conflict:
        return None
    return question.execution_id


def withdraw(execution_id: str, key: str) -> None:
    waiting = Approval.objects.filter(execution_id=execution_id, key=key, state=Approval.State.OPEN)
    waiting.update(state=Approval.State.WITHDRAWN)


def wake_overdue(now: float) -> None:
    """Expire unanswered questions, and wake what waits for them or for a timeout of its own."""
    overdue = sql.query(
        "SELECT execution_id FROM routesapp_approval WHERE state = 'open' AND expires_at <= %s"
        " UNION SELECT id FROM routesapp_execution"
        " WHERE finished_at IS NULL AND status = 'pending' AND run_at <= %s LIMIT 500",
        [now, now],
    )
    if ids := [id_ for (id_,) in overdue]:
        _lock(ids)
        Approval.objects.filter(
            execution__in=ids, state=Approval.State.OPEN, expires_at__lte=now
        ).update(state=Approval.State.EXPIRED, answered_at=now)
        _wake(ids, now)


def _lock(ids: list[str]) -> None:
    """Take the executions' rows first, so that one which is parking sees the decision."""
    Execution.objects.filter(id__in=ids).update(unannounced=True)


def _wake(ids: list[str], now: float) -> None:
    parked = Execution.objects.filter(id__in=ids, status=Status.PENDING)
    parked.update(status=Status.QUEUED, run_at=now, detail="")
    transaction.on_commit(doorbell.ring)
