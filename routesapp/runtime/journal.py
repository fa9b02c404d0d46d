"""Everything an execution learns from outside passes here, so that it can be replayed.

An effect is stored before its value is handed over, and values are handed over one at a time.
Given the same values in the same order, a recipe does the same things, so handle ids, join winners
and budget decisions all come out as they first did.
"""

import asyncio
import hashlib
import json
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from routesapp.runtime.replay import Entry, Replay, settle


class Store(Protocol):
    async def write(self, entries: list[Entry]) -> None:
        """Keep the entries, in order. A key that is written again replaces its value."""


@dataclass(frozen=True)
class Stop:
    """Why an execution stopped short of a result."""


@dataclass(frozen=True)
class Parked(Stop):
    """It waits only for people. Run it again on an answer, or at `wake_at`."""

    wake_at: float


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
        self.store = store
        self.halted = False
        self._parked = False
        self.loop = asyncio.get_running_loop()
        self.outcome: asyncio.Future[Any] = self.loop.create_future()
        self._sequential = sequential
        self._clock = clock
        self._notes = {entry.key: entry.value for entry in recorded if entry.kind == "note"}
        self._kept = {entry.key: entry for entry in kept if entry.kind == "success"}
        self._unwritten: list[tuple[Entry, asyncio.Future[Any] | None]] = []
        self._writer: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._busy: dict[str, asyncio.Task[Any] | None] = {}
        self._people: dict[str, float] = {}  # effects that wait for a person, and until when
        self._timers: dict[str, float] = {}
        self._last = Entry("", None, at=started_at or clock())
        self._last_on_loop = self.loop.time()
        self._replay: Replay | None = None
        if effects := [entry for entry in recorded if entry.kind != "note"]:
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

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Start a task that ends with the execution at the latest."""
        task = self.loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def effect(
        self,
        key: str,
        asked: Any,
        perform: Callable[[], Awaitable[Any]],
        *,
        succeeded: Callable[[Any], bool] | None = None,
        timer: bool = False,
    ) -> Any:
        """What `perform` gave, as JSON data: now, or when this key was first asked."""
        if self.halted:
            raise asyncio.CancelledError
        if self.store is None:
            return await perform()
        digest = hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:20]
        lead = self.loop.time() - self._last_on_loop
        if self._replay and self._replay.has(key):
            return await self._replay.take(key, digest, timer=timer)
        if self._replay and self.replaying:
            await self._replay.hold(key, timer=timer)
        self._busy[key] = asyncio.current_task()
        try:
            kept = self._kept.get(key)
            value = kept.value if kept and kept.digest == digest else await perform()
            entry = Entry(key, value, "effect", digest, self._clock(), self.elapsed(), lead)
            if succeeded and succeeded(value):
                entry.kind = "success"
            return await self._record(entry)
        finally:
            del self._busy[key]
            self._consider_parking()

    async def sleep(self, key: str, seconds: float) -> None:
        """A timeout. It runs on while parked, and starts over after a crash."""

        async def wait() -> None:
            deadline = self.noted(f"{key}:deadline")
            left = seconds if deadline is None else deadline - self._clock()
            self._timers[key] = self._clock() + left
            try:
                await self._idly(key, left)
            finally:
                del self._timers[key]

        await self.effect(key, None, wait, timer=True)

    async def sleep_until(self, key: str, elapsed: float) -> None:
        """Wait until the running time reaches this much."""
        await self.effect(key, None, lambda: self._idly(key, elapsed - self.elapsed()), timer=True)

    async def _idly(self, key: str, seconds: float) -> None:
        with self._not_busy(key):
            await asyncio.sleep(seconds)

    @contextmanager
    def awaiting_person(self, key: str, until: float) -> Iterator[None]:
        """Inside an effect: the execution may park while this block waits."""
        self._people[key] = until
        try:
            with self._not_busy(key):
                yield
        finally:
            del self._people[key]

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """A wait that teaches the execution nothing, such as for a library to load.

        It takes another time in each run, so the execution neither parks nor counts as stuck.
        """
        key = f"preparing {id(asyncio.current_task())}"
        self._busy[key] = None
        if self._replay:
            self._replay.excuses += 1
        try:
            yield
        finally:
            del self._busy[key]
            if self._replay:
                self._replay.excuses -= 1
            self._consider_parking()

    @contextmanager
    def _not_busy(self, key: str) -> Iterator[None]:
        task = self._busy.pop(key, None)
        if task:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._consider_parking()
        try:
            yield
        finally:
            if self.store:
                self._busy[key] = task

    def noted(self, key: str) -> Any:
        return self._notes.get(key)

    def note(self, key: str, value: Any) -> None:
        """Keep a decision. It is stored no later than the next effect."""
        self._notes[key] = value
        if self.store:
            self._unwritten.append((Entry(key, value), None))

    async def note_now(self, key: str, value: Any) -> None:
        """Keep a decision, and wait until it is stored."""
        self._notes[key] = value
        if self.store:
            await self._record(Entry(key, value))

    async def _record(self, entry: Entry) -> Any:
        if self._sequential:
            self._unwritten.append((entry, None))
            await self._write()
            self._delivered(entry)
            return entry.value
        future = self.loop.create_future()
        self._unwritten.append((entry, future))
        if self._writer is None or self._writer.done():
            self._writer = self.start(self._write_and_deliver())
        return await future

    async def _write(self) -> list[tuple[Entry, asyncio.Future[Any] | None]]:
        batch, self._unwritten = self._unwritten, []
        if self.store and batch:
            await self.store.write([entry for entry, _ in batch])
        return batch

    async def _write_and_deliver(self) -> None:
        try:
            while any(future for _, future in self._unwritten):
                for entry, future in await self._write():
                    if future and not future.done():
                        self._delivered(entry)
                        future.set_result(entry.value)
                        await settle()
        except Exception as error:
            self.end(Failed(f"the journal could not be written: {error}"))

    def _delivered(self, entry: Entry) -> None:
        if entry.kind != "note":
            self._last, self._last_on_loop = entry, self.loop.time()

    def _diverged(self, how: str) -> None:
        self.end(
            Failed(
                f"The recipe no longer does what it did before this execution paused: {how}. It "
                "was changed, or it reads the time or chance outside ctx.step. Retry to start anew."
            )
        )

    def _may_park(self) -> bool:
        return bool(self.store and self._people and not self._busy and not self.halted)

    def _consider_parking(self) -> None:
        if self._may_park():
            self.start(self._park_if_still_idle())

    async def _park_if_still_idle(self) -> None:
        last = self._last
        await settle()
        if self._may_park() and last is self._last:
            for key, deadline in self._timers.items():
                self.note(f"{key}:deadline", deadline)
            self._parked = True
            self.end(Parked(min([*self._people.values(), *self._timers.values()])))

    def end(self, outcome: Any) -> None:
        """Decide how this run ends. From here on, no effect starts and no verb does anything."""
        self.halted = True
        if not self.outcome.done():
            self.outcome.set_result(outcome)

    async def close(self) -> None:
        """Stop every task, and store the last notes."""
        self.halted = True
        if tasks := [
            task for task in {*self._tasks, *self._busy.values()} if task and task.cancel()
        ]:
            await asyncio.wait(tasks, timeout=5)  # a recipe may ignore its cancellation
        if self._parked:
            await self._write()
