"""What a journal stores, and the text that it is stored as."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

# Raise this when an earlier release would misread a new entry. See tests/upgrade/README.md.
VERSION = 2
SHORT_TEXT = 200  # characters; a longer text is stored once, and referred to by its key


@dataclass(slots=True)
class Entry:
    key: str
    value: Any
    # An effect's place in the order matters; a note's does not. A retry keeps `success` effects.
    kind: Literal["note", "effect", "success"] = "note"
    digest: str = ""  # of what was asked
    at: float = 0.0
    elapsed: float = 0.0  # the execution's running time so far
    acts: int = 0  # how many things its recipes had done by then
    version: int = VERSION  # of the format in which it was stored
    # Whether a retry `kept` it, so that it cost nothing. For the transcript: when it `began`,
    # and what was asked where no other entry or table says so.
    about: dict[str, Any] = field(default_factory=dict)


class Store(Protocol):
    async def write(self, entries: list[Entry]) -> None:
        """Keep the entries, in order. A key that is written again replaces its value."""


def encode(entry: Entry) -> str:
    """A JSON object with `version`, and all else but the key, which is stored beside it."""
    stored = {"version": VERSION, "value": entry.value}
    if entry.kind != "note":
        stored |= {
            "kind": entry.kind,
            "digest": entry.digest,
            "at": entry.at,
            "elapsed": entry.elapsed,
            "acts": entry.acts,
            "about": entry.about,
        }
    return json.dumps(stored)


def decode(key: str, text: str) -> Entry:
    """Reads every version. Of one that is newer than this code, it keeps only the version."""
    stored = json.loads(text)
    if isinstance(stored, list):  # version 1 has no names and no number
        value, kind, digest, at, elapsed, acts = stored
        return Entry(key, value, kind, digest, at, elapsed, acts, version=1)
    if stored["version"] > VERSION:
        return Entry(key, None, version=stored["version"])
    return Entry(key, **stored)


def why_unreadable(entries: Iterable[Entry]) -> str | None:
    """What to tell an operator if a later release wrote any of these entries."""
    newest = max((entry.version for entry in entries), default=VERSION)
    if newest <= VERSION:
        return None
    return (
        f"A newer Patchbay wrote this execution's journal, in version {newest}, and this one reads"
        f" up to version {VERSION}. Nothing was run. Upgrade Patchbay, then retry the execution."
    )


def digest_of(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]
