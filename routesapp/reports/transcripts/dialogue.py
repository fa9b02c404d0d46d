"""What an LLM agent's model was told and what it said, put together from one turn's entries."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from routesapp.reports.transcripts.turns import Effect, StoredJournal, StoredTurn, uncut
from routesapp.runtime import Result
from routesapp.runtime.entries import digest_of


@dataclass
class ToolCall:
    id: str
    name: str
    arguments: Any  # text, if the model wrote no valid JSON
    result: str | None = None  # what the model was told; None if it never was, or that is not kept
    effect: Effect | None = None  # of a call that went to an MCP server


@dataclass
class Exchange:
    """One request to the model, its reply, and the tool calls in that reply."""

    effect: Effect
    calls: list[ToolCall]

    @property
    def about(self) -> dict[str, Any]:
        return self.effect.entry.about

    @property
    def said(self) -> dict[str, Any]:
        said: dict[str, Any] = self.effect.entry.value
        return said

    @property
    def text(self) -> str:
        return str(self.said.get("text", self.written("text")))

    def written(self, kind: str) -> str:
        """The reply's parts of the kind `text` or `thinking`, as the model wrote them."""
        return "\n\n".join(part["content"] for part in _parts(self.effect, kind))


def exchanges_of(journal: StoredJournal, turn: StoredTurn) -> list[Exchange]:
    exchanges: list[Exchange] = []
    delegates: dict[str, list[StoredTurn]] = defaultdict(list)
    for child in turn.children:
        delegates[child.agent].append(child)
    for effect in turn.effects:
        if effect.verb == "model":
            if exchanges:
                _add_what_was_told(journal, exchanges[-1].calls, effect, delegates)
            exchanges.append(Exchange(effect, [*map(_call, _parts(effect, "tool-call"))]))
        elif effect.verb == "tool" and exchanges:
            _add_tool_result(exchanges[-1].calls, effect)
    return exchanges


def answer_of(journal: StoredJournal, turn: StoredTurn) -> tuple[str, bool]:
    """How a turn ended, in its own words, and whether those are whole."""
    texts: list[Any] = [journal.execution.text] if turn.handle == "root" else []
    for effect in reversed(turn.effects):
        said = effect.entry.value
        if effect.verb == "result":
            texts.append(said[1])
        elif effect.verb in ("model", "call"):
            calls = [_call(part).arguments for part in _parts(effect, "tool-call")]
            texts += [given.get("text") for given in calls if isinstance(given, dict)]
            texts += [said.get("failure"), Exchange(effect, []).text]
    return uncut(turn.summary.get("text", ""), texts)


def _parts(effect: Effect, kind: str) -> list[dict[str, Any]]:
    """Reads pydantic-ai's JSON directly, as a server with no LLM agent never imports that."""
    messages = effect.entry.value.get("messages", ())
    return [part for message in messages for part in message["parts"] if part["part_kind"] == kind]


def _call(part: dict[str, Any]) -> ToolCall:
    arguments = part["args"] or {}
    try:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        arguments = part["args"]
    return ToolCall(part["tool_call_id"], part["tool_name"], arguments)


def _add_tool_result(calls: list[ToolCall], effect: Effect) -> None:
    """A tool's entry holds only a digest of its call, which tells the calls of a reply apart."""
    for call in calls:
        asked = [call.id, json.dumps(call.arguments, sort_keys=True)]
        if call.effect is None and effect.entry.digest.startswith(digest_of(asked)):
            call.effect, call.result = effect, effect.entry.value.get("text")
            return


def _add_what_was_told(
    journal: StoredJournal,
    calls: list[ToolCall],
    next_request: Effect,
    delegates: dict[str, list[StoredTurn]],
) -> None:
    """Fill in the results of the calls that Patchbay served itself."""
    told = next_request.entry.about.get("told") or [None] * len(calls)
    for call, text in zip(calls, told, strict=False):
        match call.arguments:
            case _ if call.effect or text is not None:
                call.result = call.result if call.effect else text
            case {"agent": str(agent)} if call.name == "task" and delegates[agent]:
                call.result = _task_report(journal, delegates[agent].pop(0))


def _task_report(journal: StoredJournal, child: StoredTurn) -> str | None:
    from routesapp.agents.llm.prompts import shortened, task_report  # imports pydantic-ai

    if not (status := child.summary.get("status")):
        return None
    text, verdict = answer_of(journal, child)[0], child.summary["verdict"]
    return shortened(task_report(Result(status, text, verdict, limit=child.summary["limit"])))
