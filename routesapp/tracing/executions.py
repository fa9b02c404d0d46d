"""The spans of one finished execution: its own, and one for each turn of a child agent."""

from collections.abc import Iterator
from functools import partial

from opentelemetry.trace import SpanContext, SpanKind

from routesapp.bus.trace_ids import Trace, traces_of
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.config.agents.remote import RemoteAgentSpec
from routesapp.config.snapshot import Snapshot
from routesapp.models import Execution
from routesapp.reports.transcripts.dialogue import answer_of
from routesapp.reports.transcripts.turns import ROOT, StoredJournal, StoredTurn
from routesapp.running.traced_calls import BEGUN
from routesapp.runtime.spent import NOTHING, Spent
from routesapp.tracing import genai
from routesapp.tracing.effects import EffectSpans, time_of
from routesapp.tracing.spans import Attributes, Span

_FAILED = ("error", "timeout")


def spans_of(execution: Execution, trace: Trace, snapshot: Snapshot) -> list[Span]:
    journal = StoredJournal(execution, snapshot)
    spans = list(_ExecutionSpans(journal, trace, snapshot).all())
    for span in spans:
        span.attributes["patchbay.execution.id"] = execution.id
        span.seal(journal.redact)
    return spans


class _ExecutionSpans:
    def __init__(self, journal: StoredJournal, trace: Trace, snapshot: Snapshot) -> None:
        self._journal = journal
        self._execution = journal.execution
        self._trace = trace
        self._agents = snapshot.agents
        self._ended = journal.execution.finished_at or 0.0

    def all(self) -> Iterator[Span]:
        yield self._own()
        if self._journal.turns:
            effects = EffectSpans(self._journal, self._trace)
            for turn in self._journal.turns.values():
                if turn.id != ROOT:
                    yield self._child(turn)
                yield from effects.of_turn(turn)
            yield from effects.of_questions()
            yield from effects.of_cut_calls()

    def _own(self) -> Span:
        """One that never started invoked no agent, so it is named after how it ended."""
        row, trace = self._execution, self._trace
        began = row.started_at or row.created_at
        cause = trace.event(row.event.id, row.event.received_at)
        span = Span(f"{row.status} {row.skill}", trace.execution(row.id), cause, began, self._ended)
        span.links = list(self._related())
        if root := self._journal.turns.get(ROOT):
            self._describe(span, root)
        span.attributes |= {
            "patchbay.agent": row.agent,
            "patchbay.skill": row.skill,
            "patchbay.route": row.route,
            "patchbay.subject": row.subject,
            "patchbay.status": row.status,
            "patchbay.reason": row.reason,
            "patchbay.verdict": row.verdict,
            "patchbay.attempts": row.attempts or None,
            "patchbay.execution.queued_seconds": row.started_at and began - row.created_at,
            "patchbay.execution.cost": row.spent.shown()["cost"],
        }
        if row.status in _FAILED:
            span.fail(row.text or row.detail, row.status)
        return span

    def _related(self) -> Iterator[SpanContext]:
        """The execution that this one retries, and the one that carried its event in a batch."""
        row = self._execution
        if row.retry_of:
            yield self._trace.execution(row.retry_of)
        if row.reason == "batched":
            carriers = Execution.objects.filter(id=row.batch)
            for id_, event, origin in carriers.values_list("id", "event__id", "event__origin_id"):
                yield traces_of([origin or event])[0].execution(id_)

    def _child(self, turn: StoredTurn) -> Span:
        within = partial(self._trace.within, self._execution.id)
        began = time_of(turn, "startedAt") or self._first_call(turn)
        ended = time_of(turn, "finishedAt") or self._ended
        span = Span("", within(turn.id), within(self._journal.owner(turn.id).id), began, ended)
        self._describe(span, turn)
        status = turn.summary.get("status", "interrupted")
        span.attributes |= {
            "patchbay.skill": turn.skill,
            "patchbay.status": status,
            "patchbay.reason": turn.summary.get("limit"),
            "patchbay.verdict": turn.summary.get("verdict"),
            "patchbay.kept": turn.summary.get("kept") or None,
        }
        if status in _FAILED:
            span.fail(answer_of(self._journal, turn)[0], status)
        return span

    def _first_call(self, turn: StoredTurn) -> float:
        """When a turn began that was cut before the stored tree showed it."""
        begun = (note for key, note in self._journal.notes.items() if key.endswith(BEGUN))
        return next((note["at"] for note in begun if note["turn"] == turn.id), self._ended)

    def _describe(self, span: Span, turn: StoredTurn) -> None:
        """Make it the span of an agent's turn. A recipe is what the conventions call a workflow."""
        spec = self._agents.get(turn.agent)
        operation = "invoke_workflow" if spec and spec.is_recipe else "invoke_agent"
        span.name = f"{operation} {turn.agent}"
        span.content = partial(self._conversation, turn)
        span.attributes |= {
            "gen_ai.operation.name": operation,
            "gen_ai.agent.name": turn.agent,
            "gen_ai.conversation.id": self._execution.subject
            if spec and spec.conversation
            else None,
        }
        if isinstance(spec, LlmAgentSpec):
            span.attributes["gen_ai.provider.name"] = genai.provider_of(spec.model)
        elif spec and not spec.is_recipe:
            span.kind = SpanKind.CLIENT
            span.attributes |= {"gen_ai.provider.name": spec.kind, **genai.usage(self._spent(turn))}
        if isinstance(spec, RemoteAgentSpec):
            span.attributes |= genai.server(spec.host)

    def _spent(self, turn: StoredTurn) -> Spent:
        """What an agent reported of its calls. An execution that is one call has no journal."""
        if turn.id == ROOT:
            return self._execution.spent
        calls = (e.entry for e in turn.effects if e.verb == "call" and not e.kept)
        return sum((Spent.load(entry.value) for entry in calls), NOTHING)

    def _conversation(self, turn: StoredTurn) -> Attributes:
        answer, status = answer_of(self._journal, turn)[0], turn.summary.get("status")
        ending = {"done": "stop", "incomplete": "length"}.get(status or "")
        return {
            "gen_ai.input.messages": [genai.from_user(self._journal.input_of(turn)[0])],
            "gen_ai.output.messages": [genai.from_agent(answer, ending)] if ending else None,
        }
