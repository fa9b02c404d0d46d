"""Compares programs under one load. A shared machine's speed drifts, so they take turns."""

import statistics
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tests.bench.measures import Rows, deliver
from tests.bench.targets import Target, wait_until_idle

T = TypeVar("T")
ROUNDS = 5
EVENTS = 3000
Figures = dict[str, list[float]]  # by the program's name, one for each round


class Flood(NamedTuple):
    events_per_s: float
    cpu_ms: float  # for one event, in all of the program's processes


def flood(target: Target, events: int = EVENTS) -> Flood:
    before = target.cpu_seconds()
    rate = deliver(target.url, events).events_per_s
    wait_until_idle(target)
    return Flood(rate, (target.cpu_seconds() - before) / events * 1000)


def in_turns(measures: dict[str, Callable[[], T]]) -> dict[str, list[T]]:
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    return {name: [one[name] for one in rounds] for name in measures}


def column(floods: dict[str, list[Flood]], field: str) -> Figures:
    return {name: [getattr(one, field) for one in each] for name, each in floods.items()}


def table(what: str, figures: Figures, form: str, *ratios: tuple[str, str]) -> Rows:
    """Each program's median and range, and the same of the rounds' ratios for these pairs."""
    for name, each in figures.items():
        yield f"{what}, {name}", _spread(each, form)
    for name, other in ratios:
        if name in figures and other in figures:
            each = [a / b for a, b in zip(figures[name], figures[other], strict=True)]
            yield f"  {name} over {other}", _spread(each, ".2f")


def _spread(figures: list[float], form: str) -> str:
    return f"{statistics.median(figures):{form}} ({min(figures):{form}} to {max(figures):{form}})"
