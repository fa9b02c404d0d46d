"""The topic grammar, and AMQP matching by a trie."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

MAX_BYTES = 255
REQUEST = "agent.skill.request"
RESERVED = ("agent.", "dispatch.", "command.", "flow.")

_UNPRINTABLE = r"\s\x00-\x1f\x7f-\x9f\ud800-\udfff"
_FORBIDDEN = re.compile(f"[{_UNPRINTABLE}]")
_NOT_IN_A_WORD = re.compile(f"[.*#{_UNPRINTABLE}]")

T = TypeVar("T")


class TopicError(ValueError):
    """A topic or pattern breaks the grammar."""


def check_topic(topic: str) -> str:
    """Return a topic that an event may have, or raise TopicError."""
    _check_words(topic)
    if "*" in topic or "#" in topic:
        raise TopicError("an event's topic cannot hold * or #; those are for patterns")
    return topic


def check_pattern(pattern: str) -> str:
    """Return a pattern that a route may have, or raise TopicError."""
    for word in _check_words(pattern):
        if len(word) > 1 and ("*" in word or "#" in word):
            stem = word.replace("*", "").replace("#", "") or "word"
            raise TopicError(
                f'"{word}": a wildcard stands for whole words, so put it between dots, as in '
                f'"{stem}.*" (one more word) or "{stem}.#" (any number)'
            )
    return pattern


def _check_words(text: str) -> list[str]:
    if not text:
        raise TopicError("a topic cannot be empty")
    if found := _FORBIDDEN.search(text):
        raise TopicError(
            f"a topic cannot hold white space or a control character ({found[0]!a} found)"
        )
    if len(text.encode()) > MAX_BYTES:
        raise TopicError(f"a topic is at most {MAX_BYTES} bytes")
    words = text.split(".")
    if "" in words:
        raise TopicError(f'"{text}" has an empty word; remove the extra dot')
    return words


def build(*parts: object) -> str:
    """Make a valid topic with exactly one word for each part, whatever the parts hold."""
    words = [
        "_" if part is None or part == "" else _NOT_IN_A_WORD.sub("~", str(part)[:MAX_BYTES])
        for part in parts
    ]
    while len((topic := ".".join(words)).encode()) > MAX_BYTES:
        longest = max(range(len(words)), key=lambda index: len(words[index].encode()))
        words[longest] = words[longest][:-1]
    return topic


class _Node(Generic[T]):
    __slots__ = ("children", "repeats", "values")

    def __init__(self, repeats: bool = False) -> None:
        self.children: dict[str, _Node[T]] = {}
        self.values: list[tuple[int, T]] = []
        self.repeats = repeats  # reached by "#", so it may swallow further words


class Trie(Generic[T]):
    """Values filed under patterns. Matching walks each word once, however many there are."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._root: _Node[T] = _Node()
        for order, (pattern, value) in enumerate(entries):
            node = self._root
            for word in pattern.split("."):
                if word not in node.children:
                    node.children[word] = _Node(word == "#")
                node = node.children[word]
            node.values.append((order, value))

    def match(self, topic: str) -> list[T]:
        """The values whose pattern matches, in the order in which they were given."""
        nodes = _with_empty_hashes([self._root])
        for word in topic.split("."):
            reached = [node for node in nodes if node.repeats]
            for node in nodes:
                reached += [node.children[key] for key in (word, "*") if key in node.children]
            if not reached:
                return []
            nodes = _with_empty_hashes(reached)
        found = [entry for node in nodes for entry in node.values]
        return [value for _, value in sorted(found, key=lambda entry: entry[0])]


def _with_empty_hashes(nodes: list[_Node[T]]) -> set[_Node[T]]:
    closed: set[_Node[T]] = set()
    for start in nodes:
        node: _Node[T] | None = start
        while node is not None and node not in closed:
            closed.add(node)
            node = node.children.get("#")
    return closed


def matches(pattern: str, topic: str) -> bool:
    """Whether one pattern matches. To test many topics, build a Trie once."""
    return bool(Trie([(pattern, True)]).match(topic))
