"""The spans of what one turn did: its requests to a model, its tools, steps and waits."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from opentelemetry.trace import SpanKind

from routesapp.bus.trace_ids import Trace
from routesapp.models import Approval
from routesapp.reports.transcripts.dialogue import Exchange, ToolCall, exchanges_of
from routesapp.reports.transcripts.effects import Effects, approval_fields
from routesapp.reports.transcripts.turns import Effect, StoredJournal, StoredTurn
from routesapp.running.traced_calls import BEGUN, OWN_SPAN
from routesapp.tracing import genai
from routesapp.tracing.spans import Attributes, Span

_TOOL_FAILED = "The tool failed"  # how the result starts when an MCP server reports an error
# The calls that are their turn's own span, and a question, whose span comes from its approval.
_SHOWN_ELSEWHERE = ("model", "tool", "call", "look", "person")


class EffectSpans:
    """An effect that a retry kept has no span here, as it has one in the try that did the work."""

    def __init__(self, journal: StoredJournal, trace: Trace) -> None:
        self._journal = journal
        self._execution = journal.execution
        self._trace = trace
        self._effects = Effects(journal)

    def of_turn(self, turn: StoredTurn) -> Iterator[Span]:
        yield from self._dialogue(turn)
        for effect in turn.effects:
            if not (effect.kept or effect.verb in _SHOWN_ELSEWHERE):
                yield from self._other(turn, effect)

    def of_questions(self) -> Iterator[Span]:
        for key, row in self._effects.approvals.items():
            ended = row.answered_at or self._execution.finished_at or row.created_at
            span = self._span(
                "wait person", self._journal.owner(key).id, key, row.created_at, ended
            )
            span.attributes |= {"patchbay.approval.kind": row.kind, "patchbay.status": row.state}
            span.content = partial(_question, row)
            yield span

    def of_cut_calls(self) -> Iterator[Span]:
        """The calls that began and have no answer, as their turn was ended first."""
        turns = self._journal.turns
        answered = {effect.entry.key for turn in turns.values() for effect in turn.effects}
        for noted, begun in self._journal.notes.items():
            key = noted.removesuffix(BEGUN)
            if key != noted and key not in answered and begun["name"].split(":")[0] in OWN_SPAN:
                ended = (
                    time_of(turns[begun["turn"]], "finishedAt") or self._execution.finished_at or 0
                )
                span = self._call(begun, self._span("", begun["turn"], key, begun["at"], ended))
                span.fail("Its turn ended before it was answered.", "cancelled")
                yield span

    def _dialogue(self, turn: StoredTurn) -> Iterator[Span]:
        exchanges = exchanges_of(self._journal, turn)
        told = [genai.from_user(self._journal.input_of(turn)[0])] if exchanges else []
        for exchange in exchanges:
            if reminder := exchange.about.get("reminder"):
                told.append(genai.from_user(reminder))
            if not exchange.effect.kept:
                span = self._of_call(turn, exchange.effect)
                span.attributes |= genai.response(exchange)
                span.content = partial(self._exchange, exchange, told, len(told))
                yield span
            told += [genai.from_model(exchange), *map(genai.from_tool, exchange.calls)]
            for call in exchange.calls:
                if call.effect and not call.effect.kept:
                    yield self._tool(turn, call, call.effect)

    def _exchange(self, exchange: Exchange, told: list[genai.Message], count: int) -> Attributes:
        instructions = self._journal.text(exchange.about.get("instructions", ""))
        said = genai.from_model(exchange) | {"finish_reason": genai.finish_reason(exchange)}
        return {
            "gen_ai.system_instructions": genai.text_parts(instructions) or None,
            "gen_ai.input.messages": genai.latest(told[:count]),
            "gen_ai.output.messages": [said] if exchange.said.get("messages") else None,
        }

    def _tool(self, turn: StoredTurn, call: ToolCall, effect: Effect) -> Span:
        span = self._of_call(turn, effect)
        span.attributes["gen_ai.tool.call.id"] = call.id
        result = effect.entry.value.get("text")
        span.content = lambda: {
            "gen_ai.tool.call.arguments": call.arguments,
            "gen_ai.tool.call.result": result,
        }
        if result and result.startswith(_TOOL_FAILED):
            span.fail(result)
            span.attributes["error.type"] = "tool_error"
        return span

    def _other(self, turn: StoredTurn, effect: Effect) -> Iterator[Span]:
        if effect.verb == "tools":
            yield self._of_call(turn, effect)
        elif shown := self._effects.fields(effect):
            span = self._of_effect(turn, effect)
            span.name = f"{shown['kind']} {shown.get('name') or ''}".strip()
            span.attributes["patchbay.status"] = shown.get("status")
            if effect.verb == "api":  # a path or an address would make each span's name unique
                method, _, path = effect.name.partition(":")
                span.name, span.kind = f"api {method}", SpanKind.CLIENT
                span.attributes["http.request.method"] = method
                span.attributes["url.path"] = path.partition("?")[0]  # a query may hold content
                span.attributes["patchbay.source"] = (shown["input"] or {}).get("source")
            elif effect.verb == "send":
                span.name, span.attributes["patchbay.status"] = "send", None
            span.content = lambda: {
                f"patchbay.{key}": shown.get(key) for key in ("input", "output")
            }
            if error := shown.get("error"):
                span.fail(error)
            yield span

    def _of_call(self, turn: StoredTurn, effect: Effect) -> Span:
        """Work that began with tracing off has no note, and its entry says less."""
        entry, span = effect.entry, self._of_effect(turn, effect)
        known = {"name": f"{effect.verb}:{effect.name}", "model": entry.about.get("model")}
        begun = self._journal.notes.get(entry.key + BEGUN, known)
        span.began = begun.get("at", span.began)
        if failures := self._journal.notes.get(f"{entry.key}:failures"):
            span.attributes["patchbay.attempts"] = failures + 1
        if "failure" in entry.value:
            span.fail(entry.value["failure"], entry.value.get("status", "error"))
        return self._call(begun, span)

    def _call(self, begun: dict[str, Any], span: Span) -> Span:
        verb, _, name = begun["name"].partition(":")
        if verb == "model":
            span.attributes |= (asked := genai.request(begun))
            span.name = f"{asked['gen_ai.operation.name']} {asked['gen_ai.request.model'] or ''}"
            span.name, span.kind = span.name.strip(), SpanKind.CLIENT
        elif verb == "tool":
            span.name = f"execute_tool {name}"
            span.attributes |= {
                "gen_ai.operation.name": "execute_tool",
                "gen_ai.tool.name": name,
                "gen_ai.tool.type": "function",
            }
        else:
            span.name, span.kind = "tools/list", SpanKind.CLIENT
            span.attributes["mcp.method.name"] = "tools/list"
        return span

    def _of_effect(self, turn: StoredTurn, effect: Effect) -> Span:
        entry = effect.entry
        return self._span("", turn.id, entry.key, entry.about.get("began", entry.at), entry.at)

    def _span(self, name: str, turn_id: str, key: str, began: float, ended: float) -> Span:
        within = partial(self._trace.within, self._execution.id)
        return Span(name, within(key), within(turn_id), began, ended)


def _question(row: Approval) -> Attributes:
    shown = approval_fields(row)
    return {"patchbay.input": shown["input"], "patchbay.output": shown["output"]}


def time_of(turn: StoredTurn, field: str) -> float | None:
    """A turn's `startedAt` or `finishedAt`. The stored tree of work that was cut may lack it."""
    written = turn.summary.get(field)
    return datetime.fromisoformat(written).timestamp() if written else None
