"""A press of Approve or Reject, which Slack sends as a form whose `payload` field is JSON.

The decision is stored before Slack is answered. All that is said back goes through the queue of
replies to the source's own apiUrl, so the payload's `response_url` is never used.
"""

from typing import Any, NamedTuple

from routesapp.bus import sql
from routesapp.bus.lean import Refusal
from routesapp.bus.writer import writer
from routesapp.executions import approvals, outbox
from routesapp.models import Approval, Delivery, Reply
from routesapp.runtime.approvers import SLACK, SLACK_MEMBER
from routesapp.sources import bodies
from routesapp.sources.bodies import list_at, text_at
from routesapp.sources.protocol import NoEvent, Received
from routesapp.sources.slack import questions
from routesapp.sources.slack.questions import APPROVE, NOTE, REJECT


class Press(NamedTuple):
    approval_id: str
    approved: bool
    member: str  # the id of who pressed
    text: str  # what they had typed
    at: str  # Slack's time of the press, which is the same if the request is sent again


def receive(source: str, body: bytes) -> Received:
    """Read a form whose signature has been verified."""
    if not (payload := text_at(bodies.form(body), "payload")):
        return NoEvent("This form has no payload, so it is not the press of a button.")
    if not (press := _press_in(bodies.json_object(payload.encode()))):
        return NoEvent("This is not a press of Approve or Reject.")
    return _store(source, press)


def _press_in(payload: dict[str, Any]) -> Press | None:
    action = next(iter(list_at(payload, "actions")), None)
    button = text_at(action, "action_id")
    if payload.get("type") != "block_actions" or button not in (APPROVE, REJECT):
        return None
    if not SLACK_MEMBER.fullmatch(member := text_at(payload, "user", "id") or ""):
        raise Refusal(400, "The press does not say who made it.")
    typed = text_at(payload, "state", "values", NOTE, NOTE, "value") or ""
    approval_id, at = (sql.storable(text_at(action, key) or "") for key in ("value", "action_ts"))
    return Press(approval_id, button == APPROVE, member, typed, at[:40])


async def _store(source: str, press: Press) -> NoEvent:
    return await writer.run(_decide, source, press)


def _decide(source: str, press: Press) -> NoEvent:
    approval = Approval.objects.filter(id=press.approval_id).first()
    if approval is None or not (approval.ask_in or "").startswith(f"{source}/"):
        return NoEvent("This button belongs to no approval that was asked through this source.")
    by = f"{SLACK}{press.member}"
    state = Approval.State.APPROVED if press.approved else Approval.State.REJECTED
    if (approval.answered_by, approval.state) == (by, state):
        return NoEvent(f"{by} had already {state} this.", outcome=Delivery.Outcome.DUPLICATE)
    if not approval.approvers or (press.approved and not questions.is_shown_whole(approval)):
        return _refuse(source, approval, press, "This can be approved only in Patchbay.")
    try:
        approvals.answer(
            approval.execution_id, approval.id, approved=press.approved, text=press.text, by=by
        )
    except approvals.Conflict as conflict:
        return _refuse(source, approval, press, str(conflict))
    return NoEvent(f"{by} {state} the approval {approval.id}.", outcome=Delivery.Outcome.ACCEPTED)


def _refuse(source: str, approval: Approval, press: Press, why: str) -> NoEvent:
    """Tell the person why, in a message that only they see."""
    to = f"{(approval.ask_in or '').partition('/')[2]}/@{press.member}"
    key = f"{approval.key}:refusal:{press.member}:{press.at}"
    text = f"Your press decided nothing. {why}"
    outbox.queue(approval.execution_id, key, Reply.Kind.REFUSAL, source, to, text)
    return NoEvent(f"A press decided nothing. {why}", outcome=Delivery.Outcome.BARRED)
