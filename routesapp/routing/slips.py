"""The likeliest slips that would explain why a pattern does not match a topic.

A slip is one mistake in writing a pattern: a typo, a wrong separator, a word left out. Each has a
cost, about 1 for a common one. The search is for the cheapest slips that lead from the start of
both texts to their ends.
"""

import heapq
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple

MOST = 3.4  # a pattern that is further off than this was meant for other events
_CASE, _TYPO, _SWAP, _MISSING, _EXTRA, _OTHER_WORD = 0.3, 1.0, 1.0, 1.1, 1.3, 2.15
_EACH_FURTHER_WORD = 0.3
_GROUPS = list(product((1, 2, 3), repeat=2))  # how many words of each side one slip may span


class Slip(NamedTuple):
    cost: float
    words: str  # what to tell a person
    unmatched: int = 0  # how many of the pattern's own words it finds no likeness of in the topic
    deliberate: bool = False  # it is another word altogether, as a route for other events has


Step = tuple[int, int, Slip | None]  # the words that it takes of the pattern, and of the topic


def find(pattern: str, topic: str) -> tuple[Slip, ...] | None:
    """Empty if the pattern matches. None if it is far off."""
    wanted, words = pattern.split("."), topic.split(".")
    order, seen = count(), set()
    paths: list[tuple[float, int, int, int, tuple[Slip, ...]]] = [(0, next(order), 0, 0, ())]
    while paths:
        cost, _, at, to, slips = heapq.heappop(paths)
        if (at, to) == (len(wanted), len(words)):
            literals = sum(word not in ("*", "#") for word in wanted)
            return None if slips and literals <= sum(s.unmatched for s in slips) else slips
        if (at, to) not in seen:
            seen.add((at, to))
            for taken, given, slip in _steps(wanted, at, words, to):
                if (total := cost + (slip.cost if slip else 0)) <= MOST:
                    found = (*slips, slip) if slip else slips
                    heapq.heappush(paths, (total, next(order), at + taken, to + given, found))
    return None


def _steps(wanted: list[str], at: int, words: list[str], to: int) -> Iterator[Step]:
    ahead, rest = wanted[at : at + 3], words[to:]
    if not ahead:
        why = f'The topic goes on with "{".".join(rest)}"; "{".".join(wanted)}.#" would match it.'
        yield 0, len(rest), Slip(_run_of(len(rest)), why)
    elif ahead[0] == "#":
        yield from [(1, 0, None), (0, 1, None)] if rest else [(1, 0, None)]
    elif ahead[:1] == rest[:1]:
        yield 1, 1, None
    else:
        if rest:
            yield from _miswritten(ahead, rest, words)
            yield from _left_out(ahead[0], rest, at_start=at == to == 0)
        # Beside a "#", any word that differs would pass for one too many.
        if ahead[0] in ("*", *words) or not rest or "#" not in wanted[max(at - 1, 0) : at + 2]:
            yield 1, 0, _one_too_many(ahead[0], words, beside_hash="#" in wanted[at - 1 : at])


def _miswritten(ahead: list[str], rest: list[str], words: list[str]) -> Iterator[Step]:
    """The pattern's next words are the topic's next ones, in another spelling or order."""
    if ahead[0] == "*":
        yield 1, 1, None
    else:
        is_garbled = ahead[0] in words or (rest[0] in ahead[0] and len(rest[0]) > 3)
        yield 1, 1, Slip(_OTHER_WORD, _wants(ahead[0], rest[0]), 1, deliberate=not is_garbled)
    for taken, given in _GROUPS:
        mine, theirs = ".".join(ahead[:taken]), ".".join(rest[:given])
        if taken <= len(ahead) and given <= len(rest) and "*" not in mine and "#" not in mine:
            if slip := _spelling(mine, theirs):
                yield taken, given, slip
            if given == 2 and taken != 2 and (slip := _spelling(mine, f"{rest[1]}.{rest[0]}")):
                yield taken, given, Slip(_SWAP + slip.cost, _wants(mine, theirs))
    if len(ahead) > 1 and len(rest) > 1:
        cost = _SWAP + _cost(ahead[0], rest[1]) + _cost(ahead[1], rest[0])
        why = f"Two words are swapped. {_wants('.'.join(ahead[:2]), '.'.join(rest[:2]))}"
        yield 2, 2, Slip(cost, why)


def _left_out(word: str, rest: list[str], at_start: bool) -> Iterator[Step]:
    """The topic has words here that the pattern lacks."""
    for length in range(1, min(len(rest), 6) + 1):
        if word == "*" and length > 1:
            why = 'Its "*" stands for exactly one word; "#" there would match.'
            yield 1, length, Slip(_run_of(length - 1) - 0.01, why)
        if at_start:
            start = ".".join(rest[:length])
            cost = _run_of(1 if start == "message.inbound" else length)
            yield 0, length, Slip(cost, f'The topic starts with "{start}.", which it lacks.')
    yield 0, 1, Slip(_MISSING, f'The topic has one more word, "{rest[0]}".')


def _one_too_many(word: str, words: list[str], beside_hash: bool) -> Slip:
    if word == "*":
        return Slip(_MISSING, 'It wants one more word, for its "*", which the topic does not have.')
    if word in words:
        return Slip(_MISSING, f'It wants the word "{word}" where the topic does not have it.')
    why = f'It wants the word "{word}", which the topic does not have.'
    return Slip(_OTHER_WORD + 0.01 if beside_hash else _EXTRA, why, 1, beside_hash)


def _run_of(words: int) -> float:
    return _MISSING + _EACH_FURTHER_WORD * (words - 1)


def _cost(mine: str, theirs: str) -> float:
    if mine in (theirs, "*", "#"):
        return 0
    return slip.cost if (slip := _spelling(mine, theirs)) else MOST


@lru_cache(maxsize=20_000)
def _spelling(mine: str, theirs: str) -> Slip | None:
    """The slip that turns the topic's text into the pattern's, if it is a small one."""
    one, other = mine.casefold(), theirs.casefold()
    if one == other:
        why = f'Only the letter case differs: it wants "{mine}", and the topic has "{theirs}".'
        return Slip(_CASE, why)
    if mine == theirs.replace("~", "."):
        return Slip(_TYPO, f'A dot inside a name becomes "~": write "{theirs}" for "{mine}".')
    if re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other):
        return None  # repo12 is no slip for repo13
    for typos in range(1, min(3, max(len(one), len(other)))):
        if _within(one, other, typos):
            cost = _TYPO * typos + 0.01 * (mine.count(".") + theirs.count("."))
            return Slip(cost, _wants(mine, theirs))
    return None


def _within(one: str, other: str, typos: int) -> bool:
    """Whether so many characters added, dropped, changed or swapped make the two the same."""
    if one == other or not typos or abs(len(one) - len(other)) > typos:
        return one == other
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    tries = (one[1:], other), (one, other[1:]), (one[1:], other[1:]), (swapped, other)
    return any(_within(*pair, typos - 1) for pair in tries)


def _wants(mine: str, theirs: str) -> str:
    return f'It wants "{mine}" where the topic has "{theirs}".'
