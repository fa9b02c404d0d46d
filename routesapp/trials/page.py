"""A trial as one HTML page that loads nothing and runs nothing."""

from typing import Any

from django.template.loader import render_to_string

from routesapp.bus.sql import storable
from routesapp.reports.transcripts.past_turns import Outcome
from routesapp.runtime.spent import Spent, cost_in_words
from routesapp.trials.results import HEADINGS, Case, Trial, time_in_words, verdict_in_words


def page(trial: Trial) -> str:
    groups = [
        {"heading": heading, "cases": [*map(_case, cases)], "open": change in ("verdict", "fails")}
        for change, heading in HEADINGS.items()
        if (cases := trial.having(change))
    ]
    return storable(render_to_string("trial/report.html", {"trial": trial, "groups": groups}))


def _case(case: Case) -> dict[str, Any]:
    sides = [_side("Before", case.before), _side("After", case.after)]
    return {"name": case.name, "past": case.past, "marks": case.marks, "sides": sides}


def _side(title: str, outcome: Outcome) -> dict[str, Any]:
    spent = Spent.load(outcome.spent)
    cost = cost_in_words(spent.shown()) if spent.cost is not None else "unknown cost"
    time = [] if outcome.seconds is None else [time_in_words(outcome.seconds)]
    return {
        "title": title,
        "verdict": verdict_in_words(outcome),
        "failed": outcome.status != "done",
        "text": outcome.text,
        "figures": " · ".join([cost, f"{spent.total_tokens:,} tokens", *time]),
    }
