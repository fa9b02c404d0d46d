"""An outbound call: its slot, timeout and retries, and never twice if it is destructive."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from routesapp.agents.protocol import AgentError, Attempt, Failed, Transient, Unreachable
from routesapp.bus.writer import writer
from routesapp.executions import availability, quotas
from routesapp.executions.quotas import Allowance
from routesapp.models import moments
from routesapp.running.attempts import Ask, LiveAttempt, withdraw_questions
from routesapp.running.first_tries import FirstTry
from routesapp.running.pool import AgentPool, OpenAgent
from routesapp.running.recipe_loops import on_loop
from routesapp.running.records import Records
from routesapp.runtime.context import EFFECT_UNKNOWN
from routesapp.runtime.journal import Stop
from routesapp.runtime.spent import Spent
from routesapp.runtime.turn import Turn

Perform = Callable[[Attempt], Awaitable[dict[str, Any]]]
LONGEST_BACKOFF = 300.0
JUST_ADMITTED = 0.25  # seconds for which admission's own pause check covers a run's first call
HELD_POLL = 0.25  # seconds between looks at an agent that is paused or down


def backoff(failures: int, retry_after: float | None = None) -> float:
    """Seconds before the next try: 1, 2, 4, … with jitter, and never less than was asked for."""
    pause = min(2 ** (failures - 1), LONGEST_BACKOFF) * random.uniform(1, 1.25)
    return max(pause, retry_after or 0)


def timed_out(seconds: float) -> Transient:
    """The error of a try that got no answer in time."""
    late = Transient(f"no answer within {seconds:g} s")
    late.status = "timeout"
    return late


@dataclass(frozen=True)
class Requeued(Stop):
    """The execution goes back to the table to wait, holding no task and no slot."""

    why: str
    run_at: float | None = None  # None keeps its place in the queue
    unreachable: bool = False


class _Held(Exception):
    """The agent was paused or down when the call's turn came, so nothing was sent."""


class _OutOfMoney(Exception):
    """A cost quota was used up when the call's turn came, so nothing was sent."""


async def _check_money(limits: tuple[Allowance, ...]) -> None:
    if why := await writer.submit_retrying(quotas.out_of_money, limits):
        raise _OutOfMoney(why)


@dataclass(slots=True)
class Outbound:
    """Makes the calls of one turn."""

    turn: Turn
    callee: OpenAgent
    pool: AgentPool
    records: Records
    checkpoints: dict[str, tuple[str, Any]]
    ask: Ask
    first_try: FirstTry | None  # already made, so the first call takes its outcome
    has_tried: bool = False  # in this run, as opposed to the runs that it replays
    has_called: bool = False  # and was answered, in this run or one that it replays
    failed_tries: int = 0

    @property
    def has_started(self) -> bool:
        """Whether the agent has taken up this turn, which `maxAge` then no longer ends."""
        return self.has_called or self.turn.acted or self.turn.id in self.checkpoints

    async def persist(
        self, key: str, perform: Perform, *, once: bool, limits: tuple[Allowance, ...]
    ) -> dict[str, Any]:
        """Give an answer or a final failure as JSON data, with what all its tries have spent.

        `limits` are the cost quotas that each try must have room in.
        """
        said = await self._keep_trying(key, perform, once, limits)
        if wasted := self._wasted(key):
            said |= (wasted + Spent.load(said)).dump()
        return said

    async def _keep_trying(
        self, key: str, perform: Perform, once: bool, limits: tuple[Allowance, ...]
    ) -> dict[str, Any]:
        journal, began = self.turn.tree.journal, moments.now()
        while True:
            mark_as_sent = once and self._saved(key) is None
            if mark_as_sent and self.turn.was_sent(key):
                await withdraw_questions(self.records, key)
                return {"failure": EFFECT_UNKNOWN}
            save = partial(self._save, key)
            attempt = LiveAttempt(
                key,
                self._saved(key),
                save,
                self.turn,
                self.records,
                self.ask,
                self.callee.spec.price,
            )
            try:
                if made := self.first_try:
                    self.first_try, self.has_tried = None, True
                    said = await self._send(attempt, made.perform)
                else:
                    send = partial(self._send, attempt, perform)
                    said = await on_loop(self.pool.loop, self._try(key, send, mark_as_sent, limits))
            except _Held:
                if why := await self.wait_out_hold(began):
                    return {"failure": why, "refusal": "expired"}
            except _OutOfMoney as refused:
                return {"failure": str(refused), "refusal": "quota"}
            except Unreachable as error:
                if once and self._saved(key) is None:
                    await journal.note_now(f"{key}:sent", False)
                await self._after_outage(str(error))
            except AgentError as error:
                self.failed_tries += 1
                if attempt.spent:
                    journal.note(f"{key}:wasted", (self._wasted(key) + attempt.spent).dump())
                if failure := await self._after_failure(key, error, once):
                    return {"failure": failure, "status": error.status, **attempt.so_far()}
            else:
                return said | attempt.so_far() | (attempt.spent.dump() if attempt.spent else {})

    def _wasted(self, key: str) -> Spent:
        """What the failed tries of this call were billed."""
        return Spent.load(self.turn.tree.journal.noted(f"{key}:wasted") or {})

    async def _try(
        self,
        key: str,
        send: Callable[[], Awaitable[dict[str, Any]]],
        mark_as_sent: bool,
        limits: tuple[Allowance, ...],
    ) -> dict[str, Any]:
        """One try, in the order that keeps every promise: slot, checks, mark as sent, send.

        Under a cost quota, a try keeps its slot until its cost is stored. So the calls that a
        check cannot see are at most the agent's `concurrency`.
        """
        fans_out = self.turn.handle.parent and self.records.execution.is_large
        large = self.pool.large_calls if fans_out else nullcontext()
        async with self.callee.slots, large, self.pool.calls:
            if self._needs_pause_check(key) and await self.is_held():
                raise _Held
            if limits and self._saved(key) is None:  # else it only follows work that is in flight
                await _check_money(limits)
            if mark_as_sent:
                await on_loop(self.turn.tree.journal.loop, self._mark_as_sent(key))
            try:
                return await send()
            finally:
                if limits:
                    await self.records.store_charges()

    def _needs_pause_check(self, key: str) -> bool:
        first, self.has_tried = not self.has_tried, True
        if not self._alone:
            return True
        if self._saved(key) is not None:  # it only follows work that is in flight
            return False
        return not first or time.monotonic() - self.records.began > JUST_ADMITTED

    async def is_held(self) -> bool:
        """Whether the agent is paused or down, as the database has it at this moment."""
        return await writer.submit_retrying(availability.are_held, self.callee.spec.name)

    async def _mark_as_sent(self, key: str) -> None:
        await self.turn.first_sending(key)
        await self.records.flush()

    async def _send(self, attempt: LiveAttempt, perform: Perform) -> dict[str, Any]:
        spec = self.callee.spec
        try:
            async with asyncio.timeout(spec.timeout) as attempt.timeout:
                said = await perform(attempt)
        except TimeoutError:
            raise timed_out(spec.timeout) from None
        except AgentError as error:
            attempt.charge(error.spent)
            raise
        except Exception as error:
            raise AgentError(f"{type(error).__name__}: {error}") from error
        attempt.charge(Spent.load(said))
        return said

    def _saved(self, key: str) -> Any:
        call, value = self.checkpoints.get(self.turn.id, ("", None))
        return value if call == key else None

    async def _save(self, key: str, value: Any) -> None:
        self.checkpoints[self.turn.id] = key, value
        write = partial(self.records.checkpoint, self.turn.id, self.callee.spec.name, key, value)
        await on_loop(self.turn.tree.journal.loop, self.records.fenced(write))

    @property
    def _alone(self) -> bool:
        """Nothing else is under way in this execution, so it can wait in the table."""
        root = self.turn.handle
        return root.parent is None and all(child.state == "closed" for child in root.children)

    async def wait_out_hold(self, began: float) -> str | None:
        """Wait until the agent is neither paused nor down. Says why, if it gives up."""
        spec = self.callee.spec
        if self._alone:
            await self._requeue(Requeued(""))
        while self.has_started or moments.now() - began <= spec.max_age:
            await asyncio.sleep(HELD_POLL)
            if spec.name not in self.pool.held:
                return None
        return f"{spec.name} was unreachable or paused for longer than its maxAge"

    async def _after_outage(self, why: str) -> None:
        if self._alone:
            await self._requeue(Requeued(why, unreachable=True))
        await writer.run_retrying(availability.mark_down, self.callee.spec.name, why)
        await asyncio.sleep(1)

    async def _after_failure(self, key: str, error: AgentError, once: bool) -> str | None:
        """Wait for the next try, or give the message that the call ends with."""
        if once:
            return str(error) if isinstance(error, Failed) else f"{error}. {EFFECT_UNKNOWN}"
        journal = self.turn.tree.journal
        failures = (journal.noted(f"{key}:failures") or 0) + 1
        if not isinstance(error, Transient) or failures > self.callee.spec.retries:
            return f"{error} (after {failures} attempts)" if failures > 1 else str(error)
        if self.turn.handle.parent is None:
            journal.note("retries", (journal.noted("retries") or 0) + 1)
        await journal.note_now(f"{key}:failures", failures)
        pause = backoff(failures, error.retry_after)
        if self._alone:
            why = f"Attempt {failures} failed, and the next is in {pause:.0f} s: {error}"
            await self._requeue(Requeued(why, moments.now() + pause))
        await asyncio.sleep(pause)
        return None

    async def _requeue(self, stop: Requeued) -> None:
        self.turn.tree.journal.end(stop)
        await asyncio.Future()  # until the journal cancels this turn
