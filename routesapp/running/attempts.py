"""What an agent kind may do while one of its calls is in flight: ask, report and spend."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from routesapp.config.prices import Price
from routesapp.executions import approvals
from routesapp.models import moments
from routesapp.running.recipe_loops import on_loop
from routesapp.running.records import Records
from routesapp.runtime import Answer
from routesapp.runtime.renames import name_now
from routesapp.runtime.spent import NOTHING, Spent
from routesapp.runtime.turn import Turn
from routesapp.runtime.values import NewApproval

Ask = Callable[[str, NewApproval], Coroutine[Any, Any, Answer]]

MOST_REPORTS = 200  # the latest are kept
TICK = 0.25  # seconds
REPORT_LENGTH = 2000  # characters


class LiveAttempt:
    """The `Attempt` that `perform` is handed, on the main loop.

    A replay does not run `perform`, so nothing here touches what the runtime decides from. It is
    journalled with the call's answer, as `so_far()`, and takes effect in `apply`.
    """

    timeout: asyncio.Timeout  # set when the call is sent

    def __init__(
        self,
        key: str,
        saved: Any,
        save: Callable[[Any], Awaitable[None]],
        turn: Turn,
        records: Records,
        ask: Ask,
        price: Price | None,
    ) -> None:
        self.key, self.saved, self.save = f"{records.execution.id}:{key}", saved, save
        self._call, self._turn, self._records, self._ask = key, turn, records, ask
        self._price = price
        self.spent = NOTHING
        self._tool_calls = self._questions = 0
        self._reports: dict[str, tuple[str, float]] = {}

    async def ask(self, prompt: str, input: str) -> Answer:
        turn = self._turn
        self._questions += 1
        key = f"{self._call}:asks:{self._questions}"
        question = NewApproval(
            "tool", prompt, turn.handle.agent, turn.skill, input, above=turn.agents
        )
        with self._clock_stopped():
            return await on_loop(turn.tree.journal.loop, self._wait_for_person(key, question))

    async def _wait_for_person(self, key: str, question: NewApproval) -> Answer:
        ticking = self._turn.tree.journal.start(self._leave_out_of_wall_time())
        try:
            return await self._ask(key, question)
        finally:
            ticking.cancel()

    async def _leave_out_of_wall_time(self) -> None:
        """While no other handle works, `maxWallMs` stands still, as it does for a parked wait."""
        journal, chain = self._turn.tree.journal, self._turn.handle.chain
        while True:
            began = journal.loop.time()
            await asyncio.sleep(TICK)
            beside = (child for link in chain for child in link.children if child not in chain)
            if not any(child.state == "running" for child in beside):
                journal.leave_out(journal.loop.time() - began)

    def report(self, name: str, text: str) -> None:
        began = self._reports[name][1] if name in self._reports else moments.now()
        self._reports[name] = text[:REPORT_LENGTH], began
        if len(self._reports) > MOST_REPORTS:
            del self._reports[next(iter(self._reports))]
        self._turn.record.reports = list(self._reports.values())
        self._turn.tree.reported += 1

    def spend(self, spent: Spent) -> str | None:
        self.charge(spent)
        self._turn.tree.reported += 1
        if self._over("max_tokens", "tokens", self.spent.total_tokens):
            return "maxTokens"
        return "maxCost" if self._over("max_cost", "cost", self.spent.cost or 0) else None

    def charge(self, spent: Spent) -> None:
        """Price what has no cost yet, and count it for this try and for the quotas."""
        if spent:
            spent = self._price.applied_to(spent) if self._price else spent
            self.spent += spent
            self._records.charge(name_now(self._turn.tree.journal, self._turn.handle.agent), spent)

    def use_tool(self) -> str | None:
        if self._over("max_tool_calls", "tool_calls", self._tool_calls + 1):
            return "maxToolCalls"
        self._tool_calls += 1
        return None

    def so_far(self) -> dict[str, Any]:
        """Keys to add to the call's answer or failure. Empty for a call that reported nothing."""
        if not (self._tool_calls or self._reports):
            return {}
        return {"during": [self._tool_calls, list(self._reports.values())]}

    def _over(self, limit: str, unit: str, more: float) -> bool:
        return any(
            (most := getattr(link.budget, limit)) is not None
            and (getattr(link.usage, unit) or 0) + more > most
            for link in self._turn.handle.chain
        )

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        loop, deadline = asyncio.get_running_loop(), self.timeout.when()
        left = (deadline or 0) - loop.time()
        self.timeout.reschedule(None)
        try:
            yield
        finally:
            with suppress(RuntimeError):  # the call has ended, and its question with it
                self.timeout.reschedule(loop.time() + left)


async def withdraw_questions(records: Records, call: str) -> None:
    """A crash has cut this call, so nothing waits for the answers to what it asked."""
    await records.fenced(partial(approvals.withdraw_all, records.execution.id, f"{call}:asks:"))


def apply(turn: Turn, said: dict[str, Any]) -> None:
    """Count what a call did while it was in flight, on the first run and on each replay."""
    if "during" in said:
        tool_calls, turn.record.reports = said["during"]
        for link in turn.handle.chain:
            link.usage.tool_calls += tool_calls
