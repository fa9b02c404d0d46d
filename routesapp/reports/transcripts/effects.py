"""How a transcript shows each kind of effect, other than a request to a model."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from routesapp.models import Approval, Event, Reply
from routesapp.models.moments import iso
from routesapp.reports.transcripts.turns import Effect, StoredJournal
from routesapp.runtime.spent import FREE, Spent

Fields = dict[str, Any]


def common_fields(journal: StoredJournal, effect: Effect) -> Fields:
    entry = effect.entry
    failures = journal.notes.get(f"{entry.key}:failures", 0)
    return {
        "startedAt": iso(entry.about.get("began")),
        "finishedAt": iso(entry.at),
        "kept": effect.kept,
        "attempts": failures + 1,
    }


def usage_of(effect: Effect) -> Fields | None:
    """What a call to a model or an agent used. One that a retry kept was paid for before."""
    spent = Spent.load(effect.entry.value)
    return (FREE if effect.kept else spent).shown() if spent else None


def approval_fields(row: Approval) -> Fields:
    answer = {"state": row.state, "by": row.answered_by, "text": row.text}
    return {
        "kind": "wait",
        "name": "person",
        "input": "\n\n".join([row.prompt, *([row.input] if row.input not in row.prompt else [])]),
        "output": None if row.state == Approval.State.OPEN else answer,
        "status": row.state,
        "startedAt": iso(row.created_at),
        "finishedAt": iso(row.answered_at),
    }


class Effects:
    """What an effect was given is read from the table that has it: events, replies, approvals."""

    def __init__(self, journal: StoredJournal) -> None:
        self._execution = journal.execution
        self._journal = journal
        self.approvals = {row.key: row for row in self._execution.approvals.order_by("id")}
        self._readers: dict[str, Callable[[Effect], Fields | None]] = {
            "call": self._call,
            "tools": self._tools,
            "step": self._step,
            "api": self._step,
            "emit": self._emit,
            "send": self._send,
            "person": self._person,
            "sleep": self._wait,
            "timeout": self._wait,
            "wait_for": self._wait,
            "recall": lambda effect: {"kind": "wait", "name": f"conversation of {effect.name}"},
            # The turn's answer says what came of these.
            **dict.fromkeys(["quota", "result", "remember"], lambda effect: None),
        }

    def fields(self, effect: Effect) -> Fields | None:
        """None for an effect that tells a reader nothing."""
        own = self._readers.get(effect.verb, self._any)(effect)
        return own and common_fields(self._journal, effect) | own

    def _any(self, effect: Effect) -> Fields:
        return {
            "kind": "step",
            "name": f"{effect.verb} {effect.name}".strip(),
            "input": effect.entry.about.get("input"),
            "output": effect.entry.value,
        }

    def _call(self, effect: Effect) -> Fields:
        said = effect.entry.value
        return {
            "kind": "call",
            "output": said.get("pending") or said.get("text"),
            "status": "pending" if "pending" in said else None,
            "verdict": said.get("verdict"),
            "error": said.get("failure"),
            "usage": usage_of(effect),
        }

    def _tools(self, effect: Effect) -> Fields:
        said = effect.entry.value
        offered = [
            {"name": name, "description": tool["about"], "schema": tool["schema"]}
            for name, tool in said.get("tools", ())
        ]
        return {"kind": "tools", "output": offered or None, "error": said.get("failure")}

    def _step(self, effect: Effect) -> Fields:
        outcome = effect.entry.value
        return {
            "kind": effect.verb,
            "name": effect.name.replace(":", " ", 1) if effect.verb == "api" else effect.name,
            "input": effect.entry.about.get("input"),
            "output": json.loads(outcome["value"]) if "value" in outcome else None,
            "error": outcome.get("error") or outcome.get("refusal"),
        }

    def _emit(self, effect: Effect) -> Fields:
        event = Event.objects.filter(id=effect.entry.value).first()
        return {
            "kind": "emit",
            "name": effect.name,
            "input": event and {"subject": event.subject, "payload": event.payload},
            "output": {"eventId": effect.entry.value},
        }

    def _send(self, effect: Effect) -> Fields:
        reply, given = self._replies.get(effect.entry.key), effect.entry.value
        return {
            "kind": "send",
            "name": f"{reply.source} {reply.to}" if reply else "",
            "input": reply and reply.text,
            "output": (reply and reply.url) or None,
            "status": reply and reply.state,
            "error": given if isinstance(given, str) else None,
        }

    def _person(self, effect: Effect) -> Fields:
        row = self.approvals.get(effect.entry.key)
        return approval_fields(row) | {"finishedAt": iso(effect.entry.at)} if row else {}

    def _wait(self, effect: Effect) -> Fields:
        timed_out = effect.verb != "sleep" and effect.entry.value is None
        fields = self._any(effect) | {"kind": "wait", "status": "timeout" if timed_out else None}
        return fields | {"name": f"event {effect.name}"} if effect.name else fields

    @cached_property
    def _replies(self) -> dict[str, Reply]:
        return {row.key: row for row in self._execution.outbox.all()}
