"""The transcript: all that happened in an execution, in reading order, a page at a time."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from routesapp.models import Execution, Wait
from routesapp.models.moments import iso
from routesapp.registrar import live
from routesapp.reports import shapes
from routesapp.reports.transcripts import effects
from routesapp.reports.transcripts.dialogue import Exchange, ToolCall, answer_of, exchanges_of
from routesapp.reports.transcripts.effects import Effects, Fields
from routesapp.reports.transcripts.turns import ROOT, StoredJournal, StoredTurn
from routesapp.runtime.entries import VERSION
from routesapp.runtime.spent import NOTHING

PAGE_ENTRIES = 1000
PAGE_CHARACTERS = 20_000_000  # a page ends with the entry that passes this

_BLANK: Fields = {
    **dict.fromkeys(["startedAt", "finishedAt", "status", "verdict", "input", "output", "error"]),
    "name": "",
    "reasoning": None,
    "toolCalls": [],
    "usage": None,
    "attempts": 1,
    "kept": False,
    "cut": False,
}
_FORMAT_1 = (
    "Patchbay recorded this in format 1, which has no instructions, costs or starting times, and "
    "only the first 4,000 characters of what a child was asked."
)
_TOO_NEW = "A newer Patchbay wrote part of this journal, and that part cannot be shown."

Placed = tuple[float, Fields | StoredTurn]  # with its place in the journal


def transcript(execution: Execution, offset: int = 0) -> dict[str, Any]:
    journal = StoredJournal(execution, live.current())
    remaining = islice(_Reader(journal).entries(), offset, None)
    entries: list[Fields] = []
    size = 0
    while len(entries) < PAGE_ENTRIES and size < PAGE_CHARACTERS:
        if (entry := next(remaining, None)) is None:
            break
        entries.append(journal.redact(entry))
        size += len(json.dumps(entries[-1]))
    return {
        "executionId": execution.id,
        "status": execution.status,
        "usage": shapes.executions([execution])[0]["usage"],
        "notice": _notice(journal),
        "entries": entries,
        "nextOffset": offset + len(entries) if next(remaining, None) else None,
    }


def _notice(journal: StoredJournal) -> str | None:
    if not journal.turns:
        return str(journal.redact(f"It has not run. {journal.execution.detail}".strip()))
    if max(journal.versions, default=VERSION) > VERSION:
        return _TOO_NEW
    return _FORMAT_1 if 1 in journal.versions else None


class _Reader:
    def __init__(self, journal: StoredJournal) -> None:
        self._journal = journal
        self._effects = Effects(journal)
        self._unfinished: dict[str, list[Fields]] = defaultdict(list)  # by turn

    def entries(self) -> Iterator[Fields]:
        if root := self._journal.turns.get(ROOT):
            self._find_unfinished()
            yield from self._turn(root, 0)

    def _find_unfinished(self) -> None:
        """The waits that have no entry: those under way, and a program's questions in mid-call."""
        journal = self._journal
        finished = {effect.entry.key for turn in journal.turns.values() for effect in turn.effects}
        for key, approval in self._effects.approvals.items():
            if key not in finished:
                self._unfinished[journal.owner(key).id].append(effects.approval_fields(approval))
        for wait in journal.execution.waits.exclude(kind=Wait.Kind.PERSON).order_by("id"):
            if wait.key not in finished:
                self._unfinished[journal.owner(wait.key).id].append(_wait_fields(wait))

    def _turn(self, turn: StoredTurn, depth: int) -> Iterator[Fields]:
        where = {"agent": turn.agent, "handle": turn.handle, "turn": turn.id, "depth": depth}
        for item in self._contents(turn):
            if isinstance(item, StoredTurn):
                yield from self._turn(item, depth + 1)
            else:
                yield {"kind": item["kind"], **where, **_BLANK, **item}

    def _contents(self, turn: StoredTurn) -> Iterator[Fields | StoredTurn]:
        prompt, whole = self._journal.input_of(turn)
        yield {
            "kind": "request",
            "name": turn.skill or "",
            "input": prompt,
            "cut": not whole,
            "startedAt": turn.summary.get("startedAt"),
        }
        placed = [
            *self._dialogue(turn, prompt),
            *self._other_effects(turn),
            *((child.place, child) for child in turn.children),
        ]
        yield from (item for _, item in sorted(placed, key=lambda pair: pair[0]))
        yield from self._unfinished[turn.id]
        if turn.summary.get("status"):
            yield self._answer(turn)

    def _other_effects(self, turn: StoredTurn) -> Iterator[Placed]:
        for effect in turn.effects:
            if effect.verb == "call":  # what a program reported while it ran
                for text, at in effect.entry.value.get("during", [()])[-1]:
                    name = text.partition("\n")[0][:200]
                    fields = {"kind": "step", "name": name, "output": text, "startedAt": iso(at)}
                    yield effect.place, fields
            if effect.verb not in ("model", "tool") and (own := self._effects.fields(effect)):
                yield effect.place, own

    def _dialogue(self, turn: StoredTurn, prompt: str) -> Iterator[Placed]:
        instructions = None
        calls: list[ToolCall] | None = None
        for exchange in exchanges_of(self._journal, turn):
            place, about = exchange.effect.place, exchange.about
            yield from ((place, self._tool(call)) for call in calls or () if not call.effect)
            if about.get("instructions", instructions) != instructions:
                instructions = about["instructions"]
                yield place, {"kind": "instructions", "input": self._journal.text(instructions)}
            if about.get("history"):
                yield place, {"kind": "history", "input": [*map(_source, about["history"])]}
            yield place, self._model(exchange, _news(prompt, about, calls))
            calls = exchange.calls
            yield from ((call.effect.place, self._tool(call)) for call in calls if call.effect)

    def _model(self, exchange: Exchange, news: list[Fields]) -> Fields:
        said = exchange.said
        served_by = next((message.get("model_name") for message in said.get("messages", ())), None)
        return effects.common_fields(self._journal, exchange.effect) | {
            "kind": "model",
            "name": exchange.about.get("model") or served_by or "",
            "input": news,
            "output": exchange.written("text") or None,
            "reasoning": exchange.written("thinking") or None,
            "toolCalls": [{"name": c.name, "arguments": c.arguments} for c in exchange.calls],
            "status": ending if (ending := said.get("ending")) != "whole" else None,
            "error": said.get("failure"),
            "usage": effects.usage_of(exchange.effect),
        }

    def _tool(self, call: ToolCall) -> Fields:
        fields = {"kind": "tool", "name": call.name, "input": call.arguments, "output": call.result}
        if not call.effect:
            return fields
        failure = call.effect.entry.value.get("failure")
        return effects.common_fields(self._journal, call.effect) | fields | {"error": failure}

    def _answer(self, turn: StoredTurn) -> Fields:
        summary, (text, whole) = turn.summary, answer_of(self._journal, turn)
        usage = {key: summary.get(key, blank) for key, blank in NOTHING.shown().items()}
        return {
            "kind": "answer",
            "name": summary["limit"] or "",
            "error" if summary["status"] in ("error", "timeout") else "output": text or None,
            "cut": not whole,
            "usage": usage if usage["totalTokens"] or usage["cost"] else None,
            "attempts": max(self._journal.execution.attempts, 1) if turn.id == ROOT else 1,
            **{key: summary[key] for key in ("status", "verdict", "startedAt", "finishedAt")},
        }


def _news(prompt: str, about: dict[str, Any], calls: list[ToolCall] | None) -> list[Fields]:
    """The messages that a request adds to those before it. `calls` are the last reply's."""
    if calls is None:
        return [{"role": "user", "name": about.get("speaker"), "content": prompt}]
    if "reminder" in about:
        return [{"role": "user", "name": None, "content": about["reminder"]}]
    return [{"role": "tool", "name": call.name, "content": call.result} for call in calls]


def _source(source: list[str] | None) -> Fields:
    return dict(zip(("executionId", "turn"), source or (None, None), strict=True))


def _wait_fields(wait: Wait) -> Fields:
    return {
        "kind": "wait",
        "name": f"{wait.kind} {wait.pattern or ''}".strip(),
        "input": {"subject": wait.subject, "until": iso(wait.due_at)},
        "status": "open",
        "startedAt": iso(wait.stored_at),
    }
