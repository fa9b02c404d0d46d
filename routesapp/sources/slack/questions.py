"""An approval as a Slack message: the question with its buttons, and later how it ended.

All text that an agent or an event wrote goes in `rich_text` elements. Slack shows those as they
are, so nothing in them can mention, link, or close the box that it is in.
"""

from html import escape
from typing import Any

from routesapp.executions import approvals
from routesapp.models import Approval, moments
from routesapp.reports.legible import question_of, visible
from routesapp.runtime.approvers import SLACK, SLACK_MEMBER

APPROVE, REJECT, NOTE = "approve", "reject", "note"  # the ids of the two buttons and the input
# In bytes. Slack refuses a message whose blocks hold more than about 12,000 characters in all.
LONGEST_PROMPT, LONGEST_INPUT, LONGEST_SUBJECT = 2000, 3000, 1000

Block = dict[str, Any]


def message(approval: Approval) -> dict[str, Any]:
    """The `text` and `blocks` that show an approval as it stands. Its execution must be loaded."""
    is_open = approval.state == Approval.State.OPEN
    who = " ".join(map(_person, _slack_approvers(approval)))
    asks = "has a question" if approval.kind == Approval.Kind.QUESTION else "asks for approval"
    heading = f"{who} *{_escaped(approval.agent)}* {asks}.".strip()
    rest = _how_to_answer(approval) if is_open else [_section(_ending(approval))]
    summary = f"{heading} {_escaped(_start(question_of(approval), 200))}"
    return {
        "text": summary if is_open else f"{_ending(approval)} {summary}",  # for notifications
        "blocks": [_section(heading), _question(approval), {"type": "divider"}, *rest],
    }


def is_shown_whole(approval: Approval) -> bool:
    return _fits(question_of(approval), LONGEST_PROMPT) and _fits(approval.input, LONGEST_INPUT)


def _question(approval: Approval) -> Block:
    subject = (approval.execution.subject or "").replace("\n", "\\n")
    parts = [_rich("quote", _start(question_of(approval), LONGEST_PROMPT).strip() or "(no text)")]
    for label, text, most in (
        ("Subject", subject, LONGEST_SUBJECT),
        ("Input", approval.input, LONGEST_INPUT),
    ):
        if text:
            caption = label if _fits(text, most) else f"{label} (only its start)"
            parts += [_rich("section", caption), _rich("preformatted", _start(text, most))]
    return {"type": "rich_text", "elements": parts}


def _how_to_answer(approval: Approval) -> list[Block]:
    url = _escaped(approvals.link(approval.id))
    if not _slack_approvers(approval):
        return [_section(f"<{url}|Answer it in Patchbay>. {_expiry(approval)}")]
    buttons = [_button(REJECT, "Reject", "danger", approval)]
    if not is_shown_whole(approval):
        read = f"This is too long to show whole. <{url}|Read it and approve it in Patchbay>."
        return [_section(f"{read} {_expiry(approval)}"), {"type": "actions", "elements": buttons}]
    buttons.insert(0, _button(APPROVE, "Approve", "primary", approval))
    small_print = _mrkdwn(f"<{url}|Open in Patchbay>. {_expiry(approval)}")
    return [
        *([_answer_field()] if approval.kind == Approval.Kind.QUESTION else []),
        {"type": "actions", "elements": buttons},
        {"type": "context", "elements": [small_print]},
    ]


def _expiry(approval: Approval) -> str:
    """Slack shows the time in each reader's own zone."""
    at = approval.expires_at
    return f"It expires <!date^{at:.0f}^{{date_short_pretty}} at {{time}}|{moments.iso(at)}>."


def _ending(approval: Approval) -> str:
    if approval.answered_by:
        ending = f"*{approval.state.capitalize()}* by {_person(approval.answered_by)}."
    elif approval.state == Approval.State.EXPIRED:
        ending = "*Expired*: nobody answered in time."
    else:
        ending = "*Withdrawn*: its execution was interrupted, or went on without an answer."
    return f"{ending} <{_escaped(approvals.link(approval.id))}|Open in Patchbay>"


def _slack_approvers(approval: Approval) -> list[str]:
    return [name for name in approval.approvers or () if name.startswith(SLACK)]


def _person(name: str) -> str:
    member = name.removeprefix(SLACK)
    return f"<@{member}>" if member != name and SLACK_MEMBER.fullmatch(member) else _escaped(name)


def _fits(text: str, most: int) -> bool:
    return len(visible(text[: most + 1]).encode()) <= most


def _start(text: str, most: int) -> str:
    """The text made visible, and cut to so many bytes."""
    shown = visible(text[:most]).encode()[:most].decode(errors="ignore")
    return shown if _fits(text, most) else f"{shown}…"


def _escaped(text: str) -> str:
    return escape(text, quote=False)


def _rich(kind: str, text: str) -> Block:
    return {"type": f"rich_text_{kind}", "elements": [{"type": "text", "text": text}]}


def _mrkdwn(text: str) -> Block:
    return {"type": "mrkdwn", "text": text, "verbatim": True}  # else "@here" in a name would ping


def _section(text: str) -> Block:
    return {"type": "section", "text": _mrkdwn(text)}


def _button(action: str, label: str, style: str, approval: Approval) -> Block:
    text = {"type": "plain_text", "text": label}
    return {
        "type": "button",
        "action_id": action,
        "text": text,
        "style": style,
        "value": approval.id,
    }


def _answer_field() -> Block:
    return {
        "type": "input",
        "block_id": NOTE,
        "optional": True,
        "label": {"type": "plain_text", "text": "Your answer"},
        "element": {"type": "plain_text_input", "action_id": NOTE, "multiline": True},
    }
