"""What a journal stores."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Literal, Protocol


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


class Store(Protocol):
    async def write(self, entries: list[Entry]) -> None:
        """Keep the entries, in order. A key that is written again replaces its value."""


def digest_of(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]
