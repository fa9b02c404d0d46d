"""Patchbay beside Node-RED. A shared machine's speed drifts, so all of them take turns."""

import statistics
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tests.bench import bare, nodered, patchbay
from tests.bench.measures import Rows, deliver, intake

ROUNDS = 5
BARE = "Daphne and aiohttp alone"
Figures = dict[str, list[float]]


def throughput() -> Rows:
    with _targets(routes=(1, 1000, 10_000), rules=(1, 1000)) as urls:
        rates = _in_turns(urls, lambda url: deliver(url, events=5000).events_per_s)
    for name, figures in rates.items():
        yield f"Events/s, {name}", _spread(figures, ",.0f")
    yield from _ratio(rates, "Patchbay 1", "Node-RED 1")
    yield from _ratio(rates, "Patchbay 1,000", "Node-RED 1,000")
    yield from _ratio(rates, "Patchbay 10,000", "Patchbay 1")
    yield from _ratio(rates, BARE, "Node-RED 1")


def latency() -> Rows:
    with _targets(routes=(1,), rules=(1,)) as urls:
        times = _in_turns(urls, lambda url: deliver(url, events=50, rate=10).p50_ms or 0)
    for name, figures in times.items():
        yield f"Median ms to the agent at 10/s, {name}", _spread(figures, ".1f")
    yield from _ratio(times, "Patchbay 1", "Node-RED 1")


@contextmanager
def _targets(routes: tuple[int, ...], rules: tuple[int, ...]) -> Iterator[dict[str, str]]:
    """Each one's address, by its name and its number of routes."""
    if reason := nodered.install():
        print(f"Node-RED is left out: {reason}")
        rules = ()
    with ExitStack() as stack:
        start = stack.enter_context
        yield {
            **{f"Patchbay {n:,}": intake(start(patchbay.running(n))) for n in routes},
            **{f"Node-RED {n:,}": start(nodered.running(n, patchbay.SINK)) for n in rules},
            BARE: start(bare.running()),
        }


def _in_turns(urls: dict[str, str], figure: Callable[[str], float]) -> Figures:
    for url in urls.values():
        deliver(url, events=2000)  # to warm up
    rounds = [{name: figure(url) for name, url in urls.items()} for _ in range(ROUNDS)]
    return {name: [one[name] for one in rounds] for name in urls}


def _ratio(figures: Figures, name: str, other: str) -> Rows:
    if other in figures:
        ratios = [a / b for a, b in zip(figures[name], figures[other], strict=True)]
        yield f"  {name} over {other}", _spread(ratios, ".2f")


def _spread(figures: list[float], form: str) -> str:
    return f"{statistics.median(figures):{form}} ({min(figures):{form}} to {max(figures):{form}})"
