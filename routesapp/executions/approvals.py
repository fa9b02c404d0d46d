"""Waiting for a person: one table for questions, `ctx.ask` and the destructive guards."""

from django.conf import settings
from django.db import transaction

from routesapp import topics
from routesapp.bus import feed, publish, sql
from routesapp.executions import outbox, waits
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Approval, Reply, moments
from routesapp.runtime.values import Answer, NewApproval

local_url = ""  # where this process serves, for links when PATCHBAY_PUBLIC_URL is not set


class Conflict(Exception):
    """What was asked does not fit the state that the execution is in."""


def link(approval_id: str) -> str:
    base = settings.PATCHBAY_PUBLIC_URL or local_url
    return f"{base}/admin/routesapp/approval/{approval_id}/change/"


def pose(execution: AdmittedExecution, key: str, question: NewApproval, timeout: float) -> Approval:
    """Store an approval, or find the one that an earlier run stored. It is announced only once."""
    now = moments.now()
    approval, created = Approval.objects.get_or_create(
        execution_id=execution.id,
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
        _announce(execution, approval)
    return approval


def _announce(execution: AdmittedExecution, approval: Approval) -> None:
    url = link(approval.id)
    payload = {"content": approval.prompt, "executionId": execution.id, "url": url}
    topic = topics.build("agent", "input", "request", execution.agent)
    publish.publish(
        publish.NewEvent(
            topic, publish.encode(payload), parent_id=execution.id, subject=execution.subject
        )
    )
    if approval.kind == Approval.Kind.QUESTION:
        outbox.reply(execution, approval.key, Reply.Kind.QUESTION, approval.prompt)
    else:
        outbox.reply(execution, approval.key, Reply.Kind.APPROVAL, f"Waiting for approval: {url}")
    feed.note("updated", [execution.id])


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
        waits.lock([execution_id])
        now = moments.now()
        if named.filter(state=Approval.State.OPEN, expires_at__gt=now).update(
            state=state, text=sql.storable(text), answered_by=by, answered_at=now
        ):
            return waits.wake([execution_id])
    if (approval := named.first()) is None:
        raise Conflict(f"This execution has no question with the id {pending_id!r}.")
    if approval.answered_by:
        raise Conflict(f"This was already {approval.state} by {approval.answered_by}.")
    raise Conflict("This was withdrawn." if approval.state == "withdrawn" else "This has expired.")


def open_question(agent: str, subject: str) -> Approval | None:
    """The question that this agent has asked in this thread, which a message there may answer."""
    return Approval.objects.filter(
        kind=Approval.Kind.QUESTION,
        state=Approval.State.OPEN,
        execution__finished_at=None,
        execution__agent=agent,
        execution__subject=subject,
    ).first()


def withdraw(execution_id: str, key: str) -> None:
    waiting = Approval.objects.filter(execution_id=execution_id, key=key, state=Approval.State.OPEN)
    waiting.update(state=Approval.State.WITHDRAWN)


def withdraw_all(execution_id: str, key_prefix: str) -> None:
    waiting = Approval.objects.filter(execution_id=execution_id, state=Approval.State.OPEN)
    waiting.filter(key__startswith=key_prefix).update(state=Approval.State.WITHDRAWN)


def expire_overdue(now: float) -> None:
    """Close the approvals that nobody answered in time, and wake what waits for them."""
    overdue = (
        "SELECT execution_id FROM routesapp_approval WHERE state = 'open' AND expires_at <= %s"
    )
    if ids := [id_ for (id_,) in sql.query(f"{overdue} LIMIT {waits.AT_ONCE}", [now])]:
        waits.lock(ids)
        Approval.objects.filter(
            execution__in=ids, state=Approval.State.OPEN, expires_at__lte=now
        ).update(state=Approval.State.EXPIRED, answered_at=now)
        waits.wake(ids)
