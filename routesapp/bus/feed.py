"""The live feed. The hot path only notes ids; frames are made and sent in batches, apart from it.

Subscribers join GROUP, count themselves in `subscribers`, and get
`{"type": "feed.frames", "frames": [[topic, json], ...]}`.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Literal

from django.conf import settings
from django.db import transaction

GROUP = "feed"

Kind = Literal["event", "created", "updated", "completed", "workspace"]

subscribers = 0  # in this process
watched_anywhere: Callable[[], Awaitable[bool]] | None = None  # a cluster node's way to ask
notes: deque[tuple[Kind, str]] = deque(maxlen=50_000)


def note(kind: Kind, ids: Iterable[str]) -> None:
    """Tell subscribers, on commit, of routed events, changed executions, or a workspace's hash."""
    if subscribers or settings.PATCHBAY_CLUSTER:
        transaction.on_commit(partial(notes.extend, [(kind, id_) for id_ in ids]))


def note_workspace(hash: str) -> None:
    notes.append(("workspace", hash))
