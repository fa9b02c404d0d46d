"""An agent's finished turns, each with all that `trial` needs to take it again."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any

from django.db.models import Q
from pydantic import Field

from routesapp.bus.inputs import Moment
from routesapp.config.snapshot import Snapshot
from routesapp.models import Execution
from routesapp.reports.filters import Period, Value
from routesapp.reports.outputs import Output
from routesapp.reports.transcripts.dialogue import Exchange, answer_of, exchanges_of
from routesapp.reports.transcripts.turns import ROOT, Effect, StoredJournal, StoredTurn
from routesapp.runtime.spent import NOTHING, Spent

MOST = 1000
_ENDINGS = ("done", "error", "incomplete", "timeout")  # any other was not the agent's doing
_JOURNALS_HELD = 32  # more than the turns of one history, which the next case mostly shares


class TurnFilter(Period):
    agent: Value
    since: Moment | None = Field("7d", description="A time, or an age such as `2h` or `7d`.")
    limit: int = Field(50, ge=1, le=MOST)


class PastCall(Output):
    id: str
    name: str
    arguments: Any
    result: str | None


class PastExchange(Output):
    reply: list[Any] = Field(description="As pydantic-ai writes a model's response.")
    calls: list[PastCall]
    reminder: str | None = Field(description="What the model was told next, if it called nothing.")


class RememberedTurn(Output):
    execution_id: str
    input: str
    speaker: str | None
    exchanges: list[PastExchange] = Field(description="All but the one that gave the answer.")
    answer: str


class Outcome(Output):
    status: str
    verdict: str | None
    text: str
    spent: dict[str, Any] = Field(description="By its own requests, without its delegates'.")
    seconds: float | None = Field(description="Which its model took to reply, if known.")


class PastTurn(Output):
    execution_id: str
    turn: str
    handle: str
    skill: str
    subject: str | None
    speaker: str | None
    started_at: datetime
    input: str
    input_is_whole: bool
    history: list[RememberedTurn | None] | None = Field(description="Null where it is not known.")
    tools: dict[str, dict[str, Any]]
    calls: list[PastCall]
    outcome: Outcome


class PastTurns(Output):
    results: list[PastTurn]


def past_turns(wanted: TurnFilter, snapshot: Snapshot) -> list[dict[str, Any]]:
    """Newest first, in the shape of PastTurn, with credentials taken out."""
    return list(islice(_Search(snapshot).turns(wanted), wanted.limit))


class _Search:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._journal = lru_cache(_JOURNALS_HELD)(self._read)

    def _read(self, execution_id: str) -> StoredJournal | None:
        execution = Execution.objects.filter(id=execution_id).first()
        return StoredJournal(execution, self._snapshot) if execution else None

    def turns(self, wanted: TurnFilter) -> Iterator[dict[str, Any]]:
        took_part = Q(agent=wanted.agent) | Q(tree_json__contains=f'"agent": "{wanted.agent}"')
        rows = Execution.objects.filter(wanted.of_executions(), took_part, started_at__isnull=False)
        for execution_id in rows.order_by("-id").values_list("id", flat=True).iterator():
            if journal := self._journal(execution_id):
                for turn in sorted(journal.turns.values(), key=lambda turn: -turn.place):
                    if turn.agent == wanted.agent and _was_taken(journal, turn):
                        yield journal.redact(self._past_turn(journal, turn))

    def _past_turn(self, journal: StoredJournal, turn: StoredTurn) -> dict[str, Any]:
        execution, exchanges = journal.execution, exchanges_of(journal, turn)
        prompt, whole = journal.input_of(turn)
        about = exchanges[0].about if exchanges else {}
        listings = [effect.entry.value for effect in turn.effects if effect.verb == "tools"]
        return {
            "executionId": execution.id,
            "turn": turn.id,
            "handle": turn.handle,
            "skill": turn.skill or execution.skill,
            "subject": execution.subject,
            "speaker": execution.event.actor if turn.id == ROOT else about.get("speaker"),
            "startedAt": turn.summary["startedAt"],
            "input": prompt,
            "inputIsWhole": whole,
            "history": [*map(self._remembered, about["history"])] if "history" in about else None,
            "tools": dict(pair for said in listings for pair in said.get("tools", ())),
            "calls": [call for exchange in exchanges for call in _calls(exchange)],
            "outcome": _outcome(journal, turn, exchanges),
        }

    def _remembered(self, source: list[str] | None) -> dict[str, Any] | None:
        """None for a turn that has been pruned, or that format 1 took."""
        journal = self._journal(source[0]) if source else None
        turn = journal.turns.get(source[1]) if journal and source else None
        exchanges = exchanges_of(journal, turn) if journal and turn else []
        if not (journal and turn and exchanges and "history" in exchanges[0].about):
            return None
        remembered: dict[str, Any] = journal.redact(
            {
                "executionId": journal.execution.id,
                "input": journal.input_of(turn)[0],
                "speaker": exchanges[0].about["speaker"],
                "exchanges": [*map(_exchange, exchanges, exchanges[1:])],
                "answer": answer_of(journal, turn)[0],
            }
        )
        return remembered


def _requests(turn: StoredTurn) -> list[Effect]:
    return [effect for effect in turn.effects if effect.verb in ("model", "call")]


def _was_taken(journal: StoredJournal, turn: StoredTurn) -> bool:
    """The agent was asked and came to an end. A retry that only kept its calls asked nothing."""
    if turn.summary.get("status") not in _ENDINGS:
        return False
    if not turn.effects:  # a lone HTTP or A2A call has no journal
        return turn.id == ROOT and journal.execution.tree_json is None
    return any(not (e.kept or "refusal" in e.entry.value) for e in _requests(turn))


def _calls(exchange: Exchange) -> list[dict[str, Any]]:
    return [{key: getattr(call, key) for key in PastCall.model_fields} for call in exchange.calls]


def _exchange(exchange: Exchange, following: Exchange) -> dict[str, Any]:
    reminder = following.about.get("reminder")
    return {"reply": exchange.said["messages"], "calls": _calls(exchange), "reminder": reminder}


def _outcome(journal: StoredJournal, turn: StoredTurn, exchanges: list[Exchange]) -> dict[str, Any]:
    status, verdict = turn.summary["status"], turn.summary["verdict"]
    text, entries = answer_of(journal, turn)[0], [effect.entry for effect in _requests(turn)]
    # A person may have refused to let a verdict out. It is still the one that the model gave.
    if exchanges and any((e.verb, e.name) == ("person", "verdict") for e in turn.effects):
        given = exchanges[-1].calls[0].arguments
        status, verdict, text = "done", given["verdict"], given["text"]
    spent = sum((Spent.load(entry.value) for entry in entries), NOTHING)
    times = [entry.value.get("seconds") for entry in entries if "failure" not in entry.value]
    return {
        "status": status,
        "verdict": verdict,
        "text": text,
        "spent": (spent if entries else journal.execution.spent).dump(),
        "seconds": sum(times) if entries and None not in times else None,
    }
