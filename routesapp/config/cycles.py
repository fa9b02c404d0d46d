"""Wiring that feeds agents' outcomes back to the agents that caused them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from routesapp import topics
from routesapp.config.snapshot import Snapshot

_STATUSES = ("done", "error", "timeout", "incomplete", "interrupted")
_CAN_MATCH_AN_OUTCOME = ("agent.", "*", "#")
_NAMES_SHOWN = 8

Graph = Mapping[Hashable, Sequence[Hashable]]


@dataclass(frozen=True)
class Cycle:
    """Routes and agents that can keep one another going. Loops that touch are one cycle."""

    routes: tuple[str, ...]  # by name; empty if only `subscribesTo` closes the loop
    agents: tuple[str, ...]

    def __str__(self) -> str:
        way = _listed(self.routes) if self.routes else "subscribesTo"
        return (
            f"loop: outcomes of {_listed(self.agents)} lead back to the same work through {way}, "
            "until maxHops stops the chain"
        )


class _Wire(NamedTuple):
    pattern: str
    work: tuple[str, str]  # agent and skill
    route: str | None


def find_cycles(snapshot: Snapshot) -> list[Cycle]:
    # Patterns are nodes too, so that n routes on one pattern make n edges and not n squared.
    wires = list(_wires(snapshot))
    graph: dict[Hashable, list[Hashable]] = defaultdict(list)
    for wire in wires:
        graph[wire.pattern].append(wire.work)
    patterns = topics.Trie((pattern, pattern) for pattern in {wire.pattern for wire in wires})
    for work in {wire.work for wire in wires}:
        outcomes = (topics.build("agent", "outcome", *work, status) for status in _STATUSES)
        graph[work] = [pattern for topic in outcomes for pattern in patterns.match(topic)]
    component = _components(graph)
    loops = defaultdict(list)
    for wire in wires:
        if component[wire.pattern] == component[wire.work]:
            loops[component[wire.work]].append(wire)
    return [
        Cycle(tuple(w.route for w in loop if w.route), tuple(sorted({w.work[0] for w in loop})))
        for loop in loops.values()
    ]


def _wires(snapshot: Snapshot) -> Iterator[_Wire]:
    for name, route in snapshot.routes.items():
        listens = route.enabled and route.when.topic.startswith(_CAN_MATCH_AN_OUTCOME)
        if listens and (target := snapshot.target(route.then.skill, route.then.agent)):
            yield _Wire(route.when.topic, (target.name, route.then.skill), name)
    for name, agent in snapshot.agents.items():
        for pattern in agent.subscribes_to:
            for index, skill in enumerate(snapshot.skills[name].values()):
                if pattern.startswith(_CAN_MATCH_AN_OUTCOME) and (index == 0 or skill.keywords):
                    yield _Wire(pattern, (name, skill.name), None)


def _components(graph: Graph) -> dict[Hashable, Hashable]:
    """For each node, the one that stands for its strongly connected component (Kosaraju)."""
    backwards = defaultdict(list)
    for node, successors in graph.items():
        for successor in successors:
            backwards[successor].append(node)
    seen: set[Hashable] = set()
    finished = [node for start in graph for node in _post_order(graph, start, seen)]
    seen = set()
    return {n: start for start in reversed(finished) for n in _post_order(backwards, start, seen)}


def _post_order(graph: Graph, start: Hashable, seen: set[Hashable]) -> Iterator[Hashable]:
    stack = [] if start in seen else [(start, iter(graph[start]))]
    seen.add(start)
    while stack:
        following = next((node for node in stack[-1][1] if node not in seen), None)
        if following is None:
            yield stack.pop()[0]
        else:
            seen.add(following)
            stack.append((following, iter(graph[following])))


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
