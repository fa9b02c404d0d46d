"""The routes that just fail to match a topic, the likeliest mistake first."""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from routesapp import topics
from routesapp.config.routes import RouteSpec
from routesapp.routing import slips

EXAMINED = 1000  # of the routes that look most like the topic
_FAMILY = 3  # routes that differ in one word, as those for several repositories do
_LESS_LIKELY = 2.0  # added to the cost of a difference that looks intended


class NearMiss(NamedTuple):
    route: RouteSpec
    why: str
    cost: float


def near_misses(
    routes: Collection[RouteSpec], topic: str, seen_topics: Callable[[], Iterable[str]] = tuple
) -> list[NearMiss]:
    """Those whose pattern matches none of `seen_topics` come first: a mistyped one never fires."""
    families = Counter(form for route in routes for form in _forms(route.when.topic))
    pieces = _pieces(topic)
    alike = heapq.nsmallest(EXAMINED, routes, key=lambda r: len(_pieces(r.when.topic) - pieces))
    found = [miss for route in alike if (miss := _near_miss(route, topic, families))]
    firing = _firing(found, seen_topics()) if len(found) > 1 else set()
    return sorted(found, key=lambda miss: (miss.route.name in firing, miss.cost, miss.route.name))


def difference(pattern: str, topic: str) -> str | None:
    """What keeps the pattern from matching, in words. None if it matches, or is far off."""
    return _told(slips.find(pattern, topic) or ()) or None


def _near_miss(route: RouteSpec, topic: str, families: Counter[str]) -> NearMiss | None:
    found = slips.find(route.when.topic, topic)
    if not found:
        disabled = found is not None and not route.enabled
        return NearMiss(route, "It matches, but it is disabled.", 0) if disabled else None
    intended = sum(slip.deliberate for slip in found) + any(
        families[form] >= _FAMILY and topics.matches(form, topic)
        for form in _forms(route.when.topic)
    )
    why = _told(found) + ("" if route.enabled else " It is also disabled.")
    return NearMiss(route, why, sum(slip.cost for slip in found) + _LESS_LIKELY * intended)


def _told(found: Iterable[slips.Slip]) -> str:
    return " ".join(slip.words for slip in found)


def _forms(pattern: str) -> list[str]:
    """The pattern with "*" in place of each of its own words in turn."""
    words = pattern.split(".")
    places = [at for at, word in enumerate(words) if word not in ("*", "#")]
    return [".".join([*words[:at], "*", *words[at + 1 :]]) for at in places]


def _pieces(text: str) -> set[str]:
    words = text.casefold().split(".")
    return {word[at : at + 2] for word in words for at in range(len(word) - 1)}


def _firing(misses: Sequence[NearMiss], seen: Iterable[str]) -> set[str]:
    trie = topics.Trie((m.route.when.topic, m.route.name) for m in misses if m.route.enabled)
    return {name for topic in seen for name in trie.match(topic)}
