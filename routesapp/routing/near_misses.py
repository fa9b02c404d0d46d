"""How a pattern just fails to match a topic, in words."""

import heapq
from collections.abc import Iterable, Iterator

from routesapp import topics
from routesapp.config.routes import RouteSpec
from routesapp.config.wording import nearest

EXAMINED = 200  # of the likeliest routes; the rest are not worth a trie each


def near_misses(routes: Iterable[RouteSpec], topic: str) -> Iterator[tuple[RouteSpec, str]]:
    """Of routes that do not fire, those that are one mistake away, the nearest first."""
    folded = topic.casefold()
    words = {*folded.split("."), *folded.replace("~", ".").split(".")}
    ranked = []
    for route in routes:
        pattern = route.when.topic.casefold()
        literals = set(pattern.split(".")) - {"*", "#"}
        if (absent := len(literals - words)) <= 1:
            ranked.append(((absent, -len(literals), -_overlap(pattern, folded)), route))
    for _, route in heapq.nsmallest(EXAMINED, ranked, key=lambda entry: entry[0]):
        mistake = difference(route.when.topic, topic)
        if route.enabled and mistake:
            yield route, mistake
        elif mistake:
            yield route, f"{mistake} It is also disabled."
        elif not route.enabled and topics.matches(route.when.topic, topic):
            yield route, "It matches, but it is disabled."


def difference(pattern: str, topic: str) -> str | None:
    """The one thing that keeps the pattern from matching. None if it matches, or is far off."""
    if topics.matches(pattern, topic):
        return None
    wanted, words = pattern.split("."), topic.split(".")
    if topics.matches(pattern.casefold(), topic.casefold()):
        return _letter_case(wanted, words)
    for index, word in enumerate(words):
        dotted = word.replace("~", ".")
        if dotted in pattern and _matches_as(pattern, words, index, [dotted]):
            return f'A dot inside a name becomes "~": write "{word}" for "{dotted}".'
    literals = [word for word in wanted if word not in ("*", "#")]
    related = not set(literals).isdisjoint(words)
    for index, word in enumerate(wanted):
        if word in literals and _matches_with(wanted, index, ["*"], topic):
            found = next(other for other in words if _matches_with(wanted, index, [other], topic))
            if len(literals) > 1 or nearest(word, [found]):
                return f'It wants "{word}" where the topic has "{found}".'
    return _length(wanted, words) if related else None


def _letter_case(wanted: list[str], words: list[str]) -> str:
    pairs = [(a, b) for a in wanted for b in words if a != b and a.casefold() == b.casefold()]
    word, found = next((pair for pair in pairs if pair[0] not in words), pairs[0])
    return f'Only the letter case differs: it wants "{word}", and the topic has "{found}".'


def _length(wanted: list[str], words: list[str]) -> str | None:
    pattern, topic = ".".join(wanted), ".".join(words)
    for end in range(len(words) - 1, 0, -1):
        if topics.matches(pattern, ".".join(words[:end])):
            rest = ".".join(words[end:])
            return f'The topic goes on with "{rest}"; "{pattern}.#" would match it.'
    for index, word in reversed(list(enumerate(wanted))):
        if _matches_with(wanted, index, [], topic):
            wants = 'one more word, for its "*",' if word == "*" else f'the word "{word}",'
            return f"It wants {wants} which the topic does not have."
        if word == "*" and _matches_with(wanted, index, ["#"], topic):
            return 'Its "*" stands for exactly one word; "#" there would match.'
    for index, word in enumerate(words):
        if _matches_as(pattern, words, index, []):
            return f'The topic has one more word, "{word}".'
    return None


def _matches_with(wanted: list[str], index: int, instead: list[str], topic: str) -> bool:
    return topics.matches(".".join([*wanted[:index], *instead, *wanted[index + 1 :]]), topic)


def _matches_as(pattern: str, words: list[str], index: int, instead: list[str]) -> bool:
    return topics.matches(pattern, ".".join([*words[:index], *instead, *words[index + 1 :]]))


def _overlap(one: str, other: str) -> int:
    """How many characters the two share at their start and at their end."""
    return _shared_start(one, other) + _shared_start(one[::-1], other[::-1])


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
