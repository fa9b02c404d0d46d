"""Patchbay beside its first release, Restate and Node-RED."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from tests.bench import bare, nodered, patchbay, released, restate
from tests.bench.measures import Rows, deliver
from tests.bench.patchbay import SINK
from tests.bench.rounds import column, flood, in_turns, table
from tests.bench.targets import Target

OURS, RELEASED, RESTATE, NODE_RED = "Patchbay", "Patchbay 0.1", "Restate", "Node-RED"
BARE = "Daphne and aiohttp alone"
BESIDE = (OURS, RELEASED), (OURS, RESTATE), (OURS, NODE_RED)


def peers() -> Rows:
    with _targets() as targets:
        for target in targets.values():
            flood(target, 1500)  # to warm up
        floods = in_turns({name: partial(flood, target) for name, target in targets.items()})
        yield from table(
            "Events/s",
            column(floods, "events_per_s"),
            ",.0f",
            *BESIDE,
            (_with(OURS, 1000), _with(NODE_RED, 1000)),
            (_with(OURS, 10_000), OURS),
            (BARE, NODE_RED),
        )
        yield from table("CPU ms for an event", column(floods, "cpu_ms"), ".2f", *BESIDE)
        lone = {name: targets[name] for name in targets if "routes" not in name and name != BARE}
        peaks = {name: [target.peak_mb()] for name, target in lone.items()}
        yield from table("MB at the peak", peaks, ".0f", *BESIDE)
        times = in_turns({name: partial(_median_ms, target) for name, target in lone.items()})
        yield from table("Median ms to the agent at 10/s", times, ".1f", *BESIDE)


def _median_ms(target: Target) -> float:
    return deliver(target.url, events=30, rate=10).p50_ms or 0


def _with(name: str, routes: int) -> str:
    return name if routes == 1 else f"{name}, {routes:,} routes"


@contextmanager
def _targets() -> Iterator[dict[str, Target]]:
    with ExitStack() as stack:
        start = stack.enter_context
        targets = {
            _with(OURS, routes): patchbay.target(start(patchbay.running(routes)))
            for routes in (1, 1000, 10_000)
        }
        if _is_installed(RELEASED, released.install()):
            targets[RELEASED] = start(released.running())
        if _is_installed(RESTATE, restate.install()):
            targets[RESTATE] = start(restate.running(SINK))
        if _is_installed(NODE_RED, nodered.install()):
            for rules in (1, 1000):
                targets[_with(NODE_RED, rules)] = start(nodered.running(rules, SINK))
        yield targets | {BARE: start(bare.running())}


def _is_installed(name: str, obstacle: str | None) -> bool:
    if obstacle:
        print(f"{name} is left out: {obstacle}")
    return obstacle is None
