"""Everything an execution learns from outside passes here, so that it can be replayed.

An effect is stored before its value is handed over, and values are handed over one at a time.
Given the same values in the same order, a recipe does the same things, so join winners and budget
decisions come out as they first did. Each of those things is an act, which a replay checks.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from routesapp.runtime.entries import SHORT_TEXT, Entry, Store, digest_of, why_unreadable
from routesapp.runtime.old_keys import OldKeys
from routesapp.runtime.parking import LONG_SLEEP, Activity, Awaited
from routesapp.runtime.recorder import Recorder
from routesapp.runtime.replay import Replay, settle

UNWINDING = 5.0  # seconds that cancelled tasks have to end; a recipe may ignore its cancellation


@dataclass(frozen=True)
class Stop:
    """Why an execution stopped short of a result."""


@dataclass(frozen=True)
class Parked(Stop):
    """The execution only waits, and is to be run again when any of these waits is over."""

    awaited: tuple[Awaited, ...]


@dataclass(frozen=True)
class Failed(Stop):
    why: str


class Journal:
    def __init__(
        self,
        store: Store | None = None,
        recorded: Sequence[Entry] = (),
        *,
        kept: Sequence[Entry] = (),
        sequential: bool = False,
        clock: Callable[[], float] = time.time,
        started_at: float | None = None,
    ) -> None:
        """`kept` is an earlier try's journal. `sequential` promises one effect at a time."""
        self.halted = False
        self.durable = store is not None
        self.loop = asyncio.get_running_loop()
        self.outcome: asyncio.Future[Any] = self.loop.create_future()
        self.activity = Activity(self._consider_parking)
        self.notes = {entry.key: entry.value for entry in recorded if entry.kind == "note"}
        self.old_keys = OldKeys(recorded, kept, lambda: self._last.key)
        self._kept = {entry.key: entry for entry in kept if entry.kind == "success"}
        # The effects whose values were kept from an earlier try, so that nothing was called.
        self.reused = {entry.key for entry in recorded if entry.about.get("kept")}
        self._turns_kept = {
            e.about.get("turn") or key.rpartition(":")[0] for key, e in self._kept.items()
        }
        self._sequential = sequential
        self._clock = clock
        self._recorder = Recorder(store, self._delivered) if store is not None else None
        self._writer: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._limits: dict[str, float] = {}  # what each sleep_until waits for, by its key
        self._acts = 0
        self._parked = False
        self._resumed = bool(recorded)
        self._last = Entry("", None, at=started_at or clock())
        self._last_on_loop = self.loop.time()
        self._replay: Replay | None = None
        if why := why_unreadable([*recorded, *kept]):
            self.end(Failed(why))
        elif effects := [entry for entry in recorded if entry.kind != "note"]:
            self._replay = Replay(effects, self._delivered, self._diverged)
            self.start(self._replay.run())

    @property
    def replaying(self) -> bool:
        return self._replay is not None and not self._replay.finished.is_set()

    def now(self) -> float:
        """The time of day; in a replay, what it was then."""
        return self._last.at if self.replaying else self._clock()

    def elapsed(self) -> float:
        """Running time, which leaves out parked time and downtime."""
        return self._last.elapsed + self.loop.time() - self._last_on_loop

    def leave_out(self, seconds: float) -> None:
        """Take off the running time so many seconds, in which another execution held the loop."""
        self._last_on_loop += min(seconds, self.loop.time() - self._last_on_loop)

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Start a task that is no branch of a recipe, and ends with the execution at the latest."""
        task = asyncio.Task(work, loop=self.loop)
        self.adopt(task)
        return task

    def adopt(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def disown(self, task: asyncio.Task[Any]) -> None:
        """Do not wait for this task when the run ends, as its thread is stuck."""
        self._tasks.discard(task)

    def act(self, key: str, what: str) -> None:
        """Note what a recipe does, or check that it is what it did."""
        self._acts += 1
        if (then := self.notes.get(key)) is None:
            self.note(key, what)
        elif then != what:
            self._diverged(f"it would now {what}, where it first chose to {then}")
        if self._replay:
            self._replay.acted()

    async def effect(
        self,
        key: str,
        asked: Any,
        perform: Callable[[], Awaitable[Any]],
        *,
        succeeded: Callable[[Any], bool] | None = None,
        detail: Any = None,
        about: dict[str, Any] | None = None,
    ) -> Any:
        """What `perform` gave, as JSON data: now, or when this key was first asked.

        A replay must have `asked` the same. A retry keeps a success if its `detail` is too.
        `about` is stored for the transcript alone.
        """
        if self.halted:
            raise asyncio.CancelledError
        if not self.durable:
            return await perform()
        digest = digest_of(asked)
        if self._replay and self._replay.has(key):
            return await self._replay.take(key, digest)
        # After a wait or a crash, an unfinished effect dates from the last thing that finished.
        first_again = self.replaying or (self._resumed and not self._last.key)
        began = self._last.at if first_again else self._clock()
        if self._replay and self.replaying:
            await self._replay.hold()
        digest += "" if detail is None else digest_of(detail)
        with self.activity.busy(key):
            kept = self._kept.get(key)
            if kept and kept.digest == digest:
                self.reused.add(key)
                value, about = kept.value, kept.about | {"kept": True}
            else:
                value = await perform()
            self.activity.resume(key)
            entry = Entry(key, value, "effect", digest, self._clock(), self.elapsed(), self._acts)
            entry.about = {**(about or {}), "began": began}
            if succeeded and succeeded(value):
                entry.kind = "success"
            return await self._record(entry)

    def keeps_a_call_of(self, turn: str) -> bool:
        """Whether an earlier try took this turn, and left a result of it to keep."""
        return turn in self._turns_kept

    async def sleep(self, key: str, seconds: float, *, lasting: bool = False) -> None:
        """Wait for so long, counting the time in which the execution is parked.

        A `lasting` sleep keeps its deadline through a crash, and parks the execution if it is long.
        Any other is a timeout on calls, and starts over after a crash as they do.
        """

        async def wait() -> None:
            deadline = await self.deadline(key, seconds, lasting=lasting)
            parks = lasting and seconds >= LONG_SLEEP and deadline > self._clock()
            with self.activity.waiting(Awaited(key, "time", deadline, parks, shown=lasting)):
                await asyncio.sleep(deadline - self._clock())

        await self.effect(key, None, wait)

    async def deadline(self, key: str, seconds: float, *, lasting: bool = True) -> float:
        """The time of day at which a wait of this length ends, if it began when it first did."""
        noted: float | None = self.noted(f"{key}:deadline")
        latest = self._clock() + seconds
        if noted is not None and noted <= latest:  # it is later only if the clock was put back
            return noted
        if lasting:
            await self.note_now(f"{key}:deadline", latest)
        return latest

    async def sleep_until(self, key: str, elapsed: float) -> None:
        """Wait until the running time reaches this much."""
        self._limits[key] = elapsed

        async def wait() -> None:
            self.activity.rest(key)
            await asyncio.sleep(elapsed - self.elapsed())
            while (left := elapsed - self.elapsed()) > 0.001:  # noqa: ASYNC110 (see leave_out)
                await asyncio.sleep(left)

        await self.effect(key, None, wait)

    def is_overdue(self, key: str) -> bool:
        """Whether this `sleep_until` should have ended. Another thread may ask."""
        return key in self._limits and self._limits[key] <= self.elapsed()

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """A wait that teaches the execution nothing, such as for a library to load.

        It takes another time in each run, so the execution neither parks nor counts as stuck.
        """
        if self._replay:
            self._replay.excuse(1)
        try:
            with self.activity.busy(object()):
                yield
        finally:
            if self._replay:
                self._replay.excuse(-1)

    def noted(self, key: str) -> Any:
        return self.notes.get(key)

    def note(self, key: str, value: Any) -> None:
        """Keep a decision. It is stored no later than the next effect."""
        self.notes[key] = value
        if self._recorder:
            self._recorder.add(Entry(key, value))

    def stored_once(self, text: str) -> str | dict[str, str]:
        """What stands for a text in a note or an `about`: itself, or the key of its one copy."""
        if len(text) <= SHORT_TEXT or not self.durable:
            return text
        if (key := f"text:{digest_of(text)}") not in self.notes:
            self.note(key, text)
        return {"note": key}

    async def note_now(self, key: str, value: Any) -> None:
        """Keep a decision, and wait until it is stored."""
        self.notes[key] = value
        await self._record(Entry(key, value))

    async def pin(self, key: str, value: str) -> None:
        """Store a value at once, or fail if an earlier run stored another."""
        if key not in self.notes:
            await self.note_now(key, value)
        elif self.notes[key] != value:
            self._diverged("it would now ask something other than what the person was shown")
            raise asyncio.CancelledError

    async def _record(self, entry: Entry) -> Any:
        if self.halted:  # the effect swallowed its cancellation
            raise asyncio.CancelledError
        if self._recorder is None:
            return entry.value
        if self._sequential:
            self._recorder.add(entry)
            await self._recorder.write()
            self._delivered(entry)
            return entry.value
        stored = self.loop.create_future()
        self._recorder.add(entry, stored)
        if self._writer is None or self._writer.done():
            self._writer = self.start(self._write(self._recorder))
        return await stored

    async def _write(self, recorder: Recorder) -> None:
        try:
            await recorder.write_and_deliver()
        except Exception as error:
            self.end(Failed(f"the journal could not be written: {error}"))

    def _delivered(self, entry: Entry) -> None:
        if entry.kind != "note":
            self._last, self._last_on_loop = entry, self.loop.time()

    def check_replayed(self) -> None:
        """A recipe that returns must have asked for all that it asked for before."""
        if self._replay and (key := self._replay.unasked()):
            self._diverged(f"it returns without getting to {key}, which was recorded")

    def _diverged(self, how: str) -> None:
        self.end(
            Failed(
                f"The recipe no longer does what it did before this execution paused: {how}. It "
                "was changed, or it reads the time or chance outside ctx.step. Retry to start anew."
            )
        )

    def _consider_parking(self) -> None:
        if self.durable and not self.halted:
            self.start(self._park_if_still_idle(self.activity.changes))

    async def _park_if_still_idle(self, before: int) -> None:
        await settle()
        if self.activity.changes != before or self.halted or self.activity.would_stop_a_timer():
            return
        awaited = tuple(self.activity.awaited.values())
        for wait in awaited:
            if wait.kind == "time" and self.noted(f"{wait.key}:deadline") != wait.until:
                self.note(f"{wait.key}:deadline", wait.until)
        self._parked = True
        self.end(Parked(awaited))

    def end(self, outcome: Any) -> None:
        """Decide how this run ends. From here on, no effect starts and no verb does anything."""
        self.halted = True
        if not self.outcome.done():
            self.outcome.set_result(outcome)

    async def close(self) -> None:
        """Stop every task, and store the last notes."""
        self.halted = True
        if tasks := [task for task in list(self._tasks) if task.cancel()]:
            await asyncio.wait(tasks, timeout=UNWINDING)
        if self._parked and self._recorder:
            await self._recorder.write()
