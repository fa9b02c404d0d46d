"""What a trial found, and its JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from routesapp.reports.transcripts.past_turns import Outcome, PastTurn
from routesapp.runtime.spent import NOTHING, Spent, cost_in_words

# In the order in which they are reported.
Change = Literal["verdict", "fails", "still fails", "mended", "text", "same"]
HEADINGS: dict[Change, str] = {
    "verdict": "Changed verdicts",
    "fails": "New failures",
    "still fails": "Failed before and after",
    "mended": "Failed only before",
    "text": "Only the text differs",
    "same": "The same answer",
}
Side = Literal["before", "after"]
SIDES: tuple[Side, Side] = ("before", "after")


@dataclass
class Case:
    past: PastTurn
    after: Outcome
    marks: list[str]  # each way in which it differs from what would really have happened

    @property
    def before(self) -> Outcome:
        return self.past.outcome

    @property
    def change(self) -> Change:
        before, after = self.before, self.after
        if after.status != "done":
            return "fails" if before.status == "done" else "still fails"
        if before.status != "done":
            return "mended"
        if before.verdict != after.verdict:
            return "verdict"
        return "same" if before.text == after.text else "text"

    @property
    def name(self) -> str:
        """The execution's id, and for a turn inside a recipe or a delegation, its handle."""
        return f"{self.past.execution_id}{self.past.handle.removeprefix('root')}"

    def as_json(self) -> dict[str, Any]:
        wanted = {"execution_id", "turn", "handle", "skill", "subject", "started_at", "input"}
        return {
            **self.past.model_dump(mode="json", by_alias=True, include=wanted),
            "change": self.change,
            "changed": self.change == "verdict",
            "marks": self.marks,
            **{side: _outcome_as_json(getattr(self, side)) for side in SIDES},
        }


@dataclass
class Trial:
    agent: str
    model: str
    found: int  # past turns, of which `cases` has those that were taken again to their end
    cases: list[Case] = field(default_factory=list)
    spent: Spent = NOTHING  # with that of the cases that a stop cut short
    stopped: str | None = None  # why it ended early
    broke_off: str | None = None  # why it is no fair trial, such as a model that is down

    def having(self, *changes: Change) -> list[Case]:
        """By change, and within one change the newest first."""
        cases = sorted(self.cases, key=lambda case: (case.past.started_at, case.name), reverse=True)
        return [case for change in changes for case in cases if case.change == change]

    def usage(self, side: Side) -> Spent:
        return sum((Spent.load(outcome.spent) for outcome in self._outcomes(side)), NOTHING)

    def failures(self, side: Side) -> int:
        return sum(outcome.status != "done" for outcome in self._outcomes(side))

    def seconds(self, side: Side) -> float | None:
        times = [outcome.seconds for outcome in self._outcomes(side)]
        return None if None in times else round(sum(filter(None, times)), 3)

    def _outcomes(self, side: Side) -> list[Outcome]:
        return [getattr(case, side) for case in self.cases]

    def headline(self) -> str:
        changed, runs = len(self.having("verdict")), len(self.cases)
        return f"{changed:,} of {runs:,} {'run' if runs == 1 else 'runs'} changed verdict"

    def cautions(self) -> list[str]:
        """What a reader must know before trusting the figures."""
        cautions = []
        if self.stopped:
            spent = cost_in_words(self.spent.shown())
            share = f"{len(self.cases):,} of {self.found:,} runs"
            cautions.append(f"It stopped after {share}: {self.stopped}. Spent in all: {spent}.")
        if self.spent.unpriced_tokens or (self.cases and self.spent.cost is None):
            cautions.append("The model's cost is not known, so --max-cost could not hold it.")
        if marked := sum(bool(case.marks) for case in self.cases):
            runs = "1 run is" if marked == 1 else f"{marked:,} runs are"
            cautions.append(f"{runs} marked for lack of a tool's result or other context.")
        return cautions

    def figures(self) -> list[list[str]]:
        """Rows of a name, before and after."""
        return [
            ["Failures", *(f"{self.failures(side):,}" for side in SIDES)],
            ["Cost", *(cost_in_words(self.usage(side).shown()) for side in SIDES)],
            ["Tokens", *(f"{self.usage(side).total_tokens:,}" for side in SIDES)],
            ["Time in the model", *(time_in_words(self.seconds(side)) for side in SIDES)],
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "runs": len(self.cases),
            "changed": len(self.having("verdict")),
            "costBefore": _whole_cost(self.usage("before")),
            "costAfter": _whole_cost(self.usage("after")),
            "failedBefore": self.failures("before"),
            "failedAfter": self.failures("after"),
            "secondsBefore": self.seconds("before"),
            "secondsAfter": self.seconds("after"),
            "found": self.found,
            "stopped": self.stopped,
            "cases": [case.as_json() for case in self.having(*get_args(Change))],
        }


def verdict_in_words(outcome: Outcome) -> str:
    return outcome.status if outcome.status != "done" else outcome.verdict or "(no verdict)"


def time_in_words(seconds: float | None) -> str:
    return "unknown" if seconds is None else f"{seconds:,.{1 if seconds >= 1 else 2}f} s"


def _whole_cost(spent: Spent) -> float | None:
    """A sum that leaves some runs out cannot be compared with one that does not."""
    return None if spent.unpriced_tokens else spent.cost


def _outcome_as_json(outcome: Outcome) -> dict[str, Any]:
    spent = Spent.load(outcome.spent)
    return outcome.model_dump(exclude={"spent"}) | {"usage": spent.shown()}
