"""Thins the live feed in a flood, for subscribers that read the lists again rather than keep up.

A frame costs about as much as routing its event, and nobody can watch hundreds a second.
"""

import time
from collections import deque

from routesapp.bus.feed import OF_EXECUTIONS, Kind

RATE = 100  # notes a second that pass whole; an execution makes three
BURST = 600  # notes that pass whole at once
SAMPLE_EVERY = 0.5  # seconds
SAMPLE = 10  # new executions

Note = tuple[Kind, str]


class Thinner:
    def __init__(self) -> None:
        self._room = float(BURST)
        self._counted_at = time.monotonic()
        self._sample: deque[Note] = deque(maxlen=SAMPLE)
        self._sample_due: float | None = None  # set once a note has been left out

    def keep(self, notes: list[Note]) -> list[Note]:
        """The notes to make frames of now. The rest count too, so a flood keeps itself thinned."""
        now, others = time.monotonic(), [note for note in notes if note[0] not in OF_EXECUTIONS]
        refilled = min(BURST, self._room + (now - self._counted_at) * RATE)
        self._room, self._counted_at = max(refilled - len(notes) + len(others), -RATE), now
        if self._room >= 0 or len(others) == len(notes):
            return notes
        self._sample.extend(note for note in notes if note[0] == "created")
        self._sample_due = self._sample_due or now + SAMPLE_EVERY
        return others

    def sample_if_due(self) -> list[Note]:
        """The newest executions that were left out, and the notice that more were."""
        if self._sample_due is None or time.monotonic() < self._sample_due:
            return []
        sample, self._sample_due = [*self._sample], None
        self._sample.clear()
        return [*sample, ("thinned", "")]
