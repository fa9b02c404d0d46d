"""The live feed. The hot path only notes ids, and `reports.frames` makes frames from the notes.

A subscriber joins GROUP, says what it wants with `wanting`, and gets messages of the form
`{"type": "feed.frames", "frames": [[topic, json], ...]}`. A frame that nobody wants is never made.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Literal, Protocol

from django.db import transaction

from routesapp import topics
from routesapp.bus.headers import EventHeader

GROUP = "feed"

Kind = Literal["event", "created", "updated", "completed", "workspace", "thinned"]
OF_EXECUTIONS = frozenset({"created", "updated", "completed"})
THIN = "~"  # starts the patterns of a subscriber that will take a sample of a flood

# The topics of the frames that a note leads to. An event's is its own.
TOPICS: dict[Kind, tuple[str, ...]] = {
    "created": (topics.REQUEST, "flow.item.created"),
    "updated": ("flow.item.updated",),
    "completed": ("flow.item.completed",),
    "workspace": ("flow.workspace.loaded",),
    "thinned": ("flow.feed.thinned",),
}


class Wanted:
    """What some subscribers want between them."""

    def __init__(self, patterns: Collection[str]) -> None:
        plain = [pattern.removeprefix(THIN) for pattern in patterns]
        self._trie = topics.Trie((pattern, True) for pattern in plain)
        self.kinds = _kinds_matching(self._trie)
        if any(not pattern.startswith("flow.") for pattern in plain):
            self.kinds.add("event")
        whole = topics.Trie((p, True) for p in patterns if not p.startswith(THIN))
        self.may_thin = not _kinds_matching(whole) & OF_EXECUTIONS

    def __contains__(self, topic: str) -> bool:
        return bool(self._trie.match(topic))


def _kinds_matching(patterns: topics.Trie[bool]) -> set[Kind]:
    return {kind for kind, its in TOPICS.items() if any(map(patterns.match, its))}


_wanted_by = lru_cache(maxsize=4)(Wanted)


class Cluster(Protocol):
    """How nodes learn what each other's subscribers want."""

    async def announce(self, patterns: Collection[str]) -> None: ...
    async def patterns(self) -> frozenset[str]: ...


cluster: Cluster | None = None
notes: deque[tuple[Kind, str]] = deque(maxlen=50_000)

_patterns: Counter[str] = Counter()  # of this process's subscribers
_wanted_here = Wanted(())


def note(kind: Kind, ids: Iterable[str]) -> None:
    """Tell subscribers, on commit, of routed events or changed executions."""
    if cluster or kind in _wanted_here.kinds:
        transaction.on_commit(partial(notes.extend, [(kind, id_) for id_ in ids]))


def note_events(events: Iterable[EventHeader]) -> None:
    """Only in a cluster is an event noted whose topic no subscriber here wants."""
    note("event", (event.id for event in events if cluster or event.topic in _wanted_here))


def note_workspace(hash: str) -> None:
    notes.append(("workspace", hash))


@contextmanager
def wanting(patterns: Collection[str]) -> Iterator[None]:
    """Have the frames that match these patterns made. In a cluster, `announce` them too."""
    _count(Counter(patterns), Counter())
    try:
        yield
    finally:
        _count(Counter(), Counter(patterns))


def _count(added: Counter[str], removed: Counter[str]) -> None:
    global _patterns, _wanted_here
    _patterns = _patterns + added - removed
    _wanted_here = Wanted(_patterns)


async def announce(patterns: Collection[str]) -> None:
    """Tell the other nodes of a subscriber. They forget it unless this is repeated every second."""
    if cluster:
        await cluster.announce(patterns)


async def wanted() -> Wanted:
    """What the subscribers of all nodes want."""
    return _wanted_by(await cluster.patterns()) if cluster else _wanted_here
