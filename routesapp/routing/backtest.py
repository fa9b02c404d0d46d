"""What other wiring would have done with the stored events. No guard is asked, no agent called."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import QuerySet

from routesapp import topics
from routesapp.config import comparing
from routesapp.config.routes import RouteSpec, Then, When
from routesapp.config.snapshot import Snapshot
from routesapp.models import Event
from routesapp.models.moments import iso
from routesapp.routing import matching, traffic
from routesapp.routing.traffic import EXAMPLES, Topic
from routesapp.runtime.content import content_of

UNMATCHED = 100
_WITH_EXAMPLES = 100  # of the largest changes, as each takes a few queries


class Firing(NamedTuple):
    route: str | None
    skill: str
    agent: str | None  # None if no agent would take it
    routed_by: str


def backtest_pattern(pattern: str, since: float) -> dict[str, Any]:
    """How often a route on this pattern would have fired."""
    route = RouteSpec(name="draft", when=When(topic=pattern), then=Then(skill="draft"))
    draft = Snapshot(Path(), routes={route.name: route})
    seen = traffic.by_topic(since, pattern)
    fired = [topic for topic in seen if matching.choose(draft, topic.name, lambda: None)]
    return {
        "count": sum(topic.events for topic in fired),
        "since": iso(since),
        "examples": traffic.examples(fired, since),
    }


def compare(
    live: Snapshot, changed: Snapshot, since: float, recipes: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The guards that a change weakens, the files that it touches, and the runs that differ.

    `recipes` has the hash of each of the changed workspace's. With None, they are not compared.
    """
    files = comparing.changed_files(live, changed)
    if recipes is not None:
        files += comparing.changed_recipes(live.recipe_hashes, recipes)
    weakened = comparing.weakened_guards(live, changed)
    return {"weakened": weakened, "files": files, **_compare_runs(live, changed, since)}


def _compare_runs(live: Snapshot, changed: Snapshot, since: float) -> dict[str, Any]:
    """What the changed workspace would have started that the live one does not, and the reverse."""
    tally = _Tally(since)
    same_paths = _implicit_wiring(live) == _implicit_wiring(changed)
    seen = traffic.by_topic(since)
    for topic in seen:
        asked = _Asked()
        before, after = _firings(live, topic.name, asked), _firings(changed, topic.name, asked)
        if asked.for_content and not (same_paths and before == after):
            _compare_each_event(live, changed, topic.name, tally)
        elif before != after:
            tally.add_topic(topic, _differences(before, after))
    return {"since": iso(since), "events": sum(topic.events for topic in seen), **tally.result()}


def unmatched(snapshot: Snapshot, since: float) -> list[dict[str, Any]]:
    """The topics whose latest event would start nothing today, less Patchbay's own."""

    def found() -> Iterator[dict[str, Any]]:
        for topic in traffic.by_topic(since):
            if topic.name.startswith(topics.RESERVED):
                continue
            events = traffic.events_of(topic.name, since)
            if not matching.choose(snapshot, topic.name, partial(_latest_content, events)):
                for latest in events.defer("payload_json")[:1]:
                    yield {**traffic.example(latest), "count": topic.events}

    return list(islice(found(), UNMATCHED))


def _latest_content(events: QuerySet[Event]) -> str | None:
    return _content(events.values_list("payload_json", flat=True).first() or "null")


def _content(payload_json: str) -> str | None:
    return content_of(json.loads(payload_json))


class _Asked:
    """Stands in for the content, to learn whether a keyword looks at it."""

    for_content = False

    def __call__(self) -> None:
        self.for_content = True


def _firings(snapshot: Snapshot, topic: str, content: matching.Content) -> set[Firing]:
    return {
        Firing(
            c.route, c.skill, getattr(snapshot.target(c.skill, c.agent), "name", None), c.routed_by
        )
        for c in matching.choose(snapshot, topic, content)
    }


def _implicit_wiring(snapshot: Snapshot) -> object:
    agents = [(name, a.subscribes_to, snapshot.skills[name]) for name, a in snapshot.agents.items()]
    return snapshot.channels, agents


Difference = tuple[str, Firing]


def _differences(before: set[Firing], after: set[Firing]) -> list[Difference]:
    return [*(("added", f) for f in after - before), *(("removed", f) for f in before - after)]


class _Tally:
    def __init__(self, since: float) -> None:
        self.since = since
        self._changed = 0
        self._counts: Counter[Difference] = Counter()
        self._topics: dict[Difference, list[Topic]] = defaultdict(list)
        self._examples: dict[Difference, list[dict[str, Any]]] = defaultdict(list)

    def add_topic(self, topic: Topic, differences: list[Difference]) -> None:
        self._changed += topic.events
        for difference in differences:
            self._counts[difference] += topic.events
            self._topics[difference].append(topic)

    def add_event(self, example: dict[str, Any], differences: list[Difference]) -> None:
        self._changed += 1
        for difference in differences:
            self._counts[difference] += 1
            if len(self._examples[difference]) < EXAMPLES:
                self._examples[difference].append(example)

    def result(self) -> dict[str, Any]:
        ranked = sorted(self._counts, key=lambda key: (-self._counts[key], str(key)))
        changes = [self._change(key, rank < _WITH_EXAMPLES) for rank, key in enumerate(ranked)]
        return {"changed": self._changed, "changes": changes}

    def _change(self, key: Difference, with_examples: bool) -> dict[str, Any]:
        change, firing = key
        found = traffic.examples(self._topics[key], self.since) if with_examples else []
        found = sorted([*found, *self._examples[key]], key=lambda e: e["timestamp"], reverse=True)
        return {
            "change": change,
            "route": firing.route,
            "skill": firing.skill,
            "agent": firing.agent,
            "routedBy": firing.routed_by,
            "count": self._counts[key],
            "examples": found[:EXAMPLES],
        }


def _compare_each_event(live: Snapshot, changed: Snapshot, topic: str, tally: _Tally) -> None:
    rows = traffic.events_of(topic, tally.since).values_list("id", "received_at", "payload_json")
    for id_, at, payload_json in rows.iterator(chunk_size=20):  # a payload may be megabytes
        content = cache(partial(_content, payload_json))
        before, after = _firings(live, topic, content), _firings(changed, topic, content)
        if before != after:
            example = {"id": id_, "topic": topic, "timestamp": iso(at)}
            tally.add_event(example, _differences(before, after))
