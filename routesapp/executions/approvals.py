"""Waiting for a person: one table for questions, `ctx.ask` and the destructive guards.

Every answer passes through `answer`, so `refusal` is the only rule of who may give one.
"""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet

from routesapp import topics
from routesapp.bus import feed, publish, sql
from routesapp.executions import outbox, starters, waits
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Approval, Reply, moments
from routesapp.registrar import live
from routesapp.runtime.approvers import GROUP
from routesapp.runtime.values import Answer, NewApproval, VerbError

local_url = ""  # where this process serves, for links when PATCHBAY_PUBLIC_URL is not set


class Conflict(Exception):
    """What was asked does not fit the state that the execution is in."""


class NotAllowed(Conflict):
    """The answer came from someone who may not give it."""


def link(approval_id: str) -> str:
    base = settings.PATCHBAY_PUBLIC_URL or local_url
    return f"{base}/admin/routesapp/approval/{approval_id}/change/"


def pose(execution: AdmittedExecution, key: str, question: NewApproval, timeout: float) -> Approval:
    """Store an approval, or find the one that an earlier run stored. It is announced only once."""
    if stored := Approval.objects.filter(execution_id=execution.id, key=key).first():
        return stored
    if question.ask_in and not live.current().source_with_buttons(question.ask_in):
        raise VerbError(f"ask_in is {question.ask_in!r}, which names no Slack source")
    now, approvers = moments.now(), _nearest(question, "approvers")
    approval = Approval.objects.create(
        id=moments.new_id(),
        execution_id=execution.id,
        key=key,
        kind=question.kind,
        agent=question.agent,
        skill=sql.storable(question.skill),
        prompt=sql.storable(question.prompt),
        input=sql.storable(question.input),
        created_at=now,
        expires_at=now + timeout,
        approvers=approvers and list(dict.fromkeys(approvers)),
        starters=approvers and starters.of(execution.id),
        ask_in=_nearest(question, "ask_in"),
    )
    _announce(execution, approval)
    return approval


def _nearest(question: NewApproval, setting: str) -> Any:
    """A setting of the question, or else of its agent, or else of the nearest agent above that."""
    agents = map(live.current().agents.get, (question.agent, *question.above))
    return next(filter(None, (getattr(each, setting, None) for each in (question, *agents))), None)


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
    if approval.ask_in:
        outbox.about(approval, Reply.Kind.ASK, approval.prompt.strip() or url)
    feed.note("updated", [execution.id])


def answer_of(approval: Approval) -> Answer | None:
    if approval.state == Approval.State.OPEN:
        return None
    approved = approval.state == Approval.State.APPROVED
    expired = approval.state == Approval.State.EXPIRED
    return Answer(approval.id, approved, approval.text, approval.answered_by, expired)


def refusal(approval: Approval, name: str) -> str | None:
    """Why this person or key may not answer. None if they may.

    `name` is a user's name, `key:NAME` or `slack:ID`. No other name can be listed.
    """
    if not approval.approvers:
        return None
    groups = Group.objects.filter(user__username=name, user__is_active=True)
    if {name, *(f"{GROUP}{group.name}" for group in groups)}.isdisjoint(approval.approvers):
        return f"Only {', '.join(approval.approvers)} may answer this, and {name} is not listed."
    if name in (approval.starters or ()):
        return f"{name} started this work, so another of its approvers must answer."
    return None


def answer(execution_id: str, pending_id: str, *, approved: bool, text: str = "", by: str) -> None:
    """Decide one open question, once.

    Raises NotAllowed if `by` may not answer it, and Conflict for a stale or repeated answer.
    """
    state = Approval.State.APPROVED if approved else Approval.State.REJECTED
    named = Approval.objects.filter(id=sql.storable(pending_id), execution_id=execution_id)
    if (approval := named.first()) is None:
        raise Conflict(f"This execution has no question with the id {pending_id!r}.")
    if approval.state == Approval.State.OPEN and (why := refusal(approval, by)):
        raise NotAllowed(why)
    with transaction.atomic():
        waits.lock([execution_id])
        now = moments.now()
        in_time = named.filter(expires_at__gt=now)
        if _close(in_time, state, text=sql.storable(text), answered_by=by, answered_at=now):
            return waits.wake([execution_id])
    approval.refresh_from_db()
    if approval.answered_by:
        raise Conflict(f"This was already {approval.state} by {approval.answered_by}.")
    raise Conflict("This was withdrawn." if approval.state == "withdrawn" else "This has expired.")


def open_question(agent: str, subject: str) -> Approval | None:
    """The question that this agent has asked in this thread, which a message there may answer."""
    [(id_,)] = sql.query(
        "SELECT MIN(a.id) FROM routesapp_execution x JOIN routesapp_approval a"
        " ON a.execution_id = x.id WHERE x.finished_at IS NULL AND x.agent = %s AND x.subject = %s"
        " AND a.kind = %s AND a.state = %s",
        [agent, subject, Approval.Kind.QUESTION.value, Approval.State.OPEN.value],
    )
    return Approval.objects.get(id=id_) if id_ else None


def withdraw(execution_id: str, key: str) -> None:
    _close(Approval.objects.filter(execution_id=execution_id, key=key), Approval.State.WITHDRAWN)


def withdraw_all(execution_id: str, key_prefix: str) -> None:
    asked = Approval.objects.filter(execution_id=execution_id, key__startswith=key_prefix)
    _close(asked, Approval.State.WITHDRAWN)


def withdraw_unanswered(execution_ids: Sequence[str]) -> None:
    _close(Approval.objects.filter(execution__in=execution_ids), Approval.State.WITHDRAWN)


def expire_overdue(now: float) -> None:
    """Close the approvals that nobody answered in time, and wake what waits for them."""
    overdue = (
        "SELECT execution_id FROM routesapp_approval WHERE state = 'open' AND expires_at <= %s"
    )
    if ids := [id_ for (id_,) in sql.query(f"{overdue} LIMIT {waits.AT_ONCE}", [now])]:
        waits.lock(ids)
        unanswered = Approval.objects.filter(execution__in=ids, expires_at__lte=now)
        _close(unanswered, Approval.State.EXPIRED, answered_at=now)
        waits.wake(ids)


def _close(rows: QuerySet[Approval], state: Approval.State, **fields: Any) -> int:
    """Close those that are open, and queue the edit of each one's Slack message. Counts them.

    Every approval ends here, in a transaction that holds its execution's row.
    """
    still_open = rows.filter(state=Approval.State.OPEN)
    by = fields.get("answered_by")
    for approval in still_open.filter(ask_in__isnull=False).defer("prompt", "input"):
        outbox.about(approval, Reply.Kind.DECISION, f"{state.label}{f' by {by}' if by else ''}.")
    return still_open.update(state=state, **fields)
