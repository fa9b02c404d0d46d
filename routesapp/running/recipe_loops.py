"""The event loops that recipes run on: one for each agent, in a thread of its own.

A recipe that blocks its loop cannot be timed out or cancelled from that loop. So the main loop
watches. Once such a recipe is past its maxWallMs or has been interrupted, its loop goes on in a new
thread, where the recipe ends in the usual way and the agent's other executions carry on.
"""

import asyncio
import time
from collections.abc import Coroutine
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from routesapp.agents.python import current_turn
from routesapp.executions.admitted import AdmittedExecution
from routesapp.registrar import live
from routesapp.running.movable_loop import Callback, MovableLoop
from routesapp.running.stuck import StuckThreads
from routesapp.runtime.journal import UNWINDING, Journal

T = TypeVar("T")

BLOCKED = 0.5  # seconds in one callback, before which a loop is never moved
LONG_BLOCKED = 10.0  # seconds in one callback, after which it is reported, even within its limits


async def on_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    if asyncio.get_running_loop() is loop:
        return await work
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


@dataclass(eq=False)
class _Run:
    execution_id: str
    journal: Journal | None = None
    awaited: bool = True  # until it ends, is interrupted, or its node stops


_current_run: ContextVar[_Run] = ContextVar("run")


def watch(journal: Journal) -> None:
    """Name the journal of the current run, if that is on a recipe loop."""
    if run := _current_run.get(None):
        run.journal = journal


@dataclass
class _AgentLoop:
    loop: MovableLoop
    runs: set[_Run] = field(default_factory=set)


class RecipeLoops:
    def __init__(self) -> None:
        self.stuck = StuckThreads()
        self._loops: dict[str, _AgentLoop] = {}

    async def run(self, execution: AdmittedExecution, work: Coroutine[Any, Any, T]) -> T:
        """Do an execution's work on its agent's loop, where blocking holds up no other agent."""
        if (its := self._loops.get(execution.agent)) is None:
            its = self._loops[execution.agent] = _AgentLoop(MovableLoop(execution.agent))
        its.runs.add(run := _Run(execution.id))
        token = _current_run.set(run)
        try:
            return await on_loop(its.loop, work)
        finally:
            _current_run.reset(token)
            its.runs.remove(run)
            run.awaited, run.journal = False, None

    async def tend(self) -> None:
        """Free the loops that are blocked, and stop those of agents that have been removed."""
        for agent, its in list(self._loops.items()):
            callback = its.loop.callback
            if callback and time.monotonic() - callback.since >= BLOCKED:
                self._look_into(agent, its, callback)
            elif not (callback or its.runs or agent in live.current().agents):
                _stop(self._loops.pop(agent).loop)
        await self.stuck.tend()

    def _look_into(self, agent: str, its: _AgentLoop, callback: Callback) -> None:
        blocked_for = time.monotonic() - callback.since
        run = callback.context.get(_current_run)
        execution_id = run.execution_id if run else None
        if _must_end(callback, blocked_for):
            if its.loop.leave_behind(callback, partial(_make_up_for, its, run, blocked_for)):
                self.stuck.note_left_behind(agent, execution_id, callback)
        elif blocked_for >= LONG_BLOCKED:
            self.stuck.note_blocking(agent, execution_id, callback)

    def close(self) -> None:
        while self._loops:
            _stop(self._loops.popitem()[1].loop)
        self.stuck.forget()


def _must_end(callback: Callback, blocked_for: float) -> bool:
    """Whether the code that is blocking would have been cancelled by now, had it let that be."""
    run, turn = callback.context.get(_current_run), callback.context.get(current_turn)
    if callback.place() is None and blocked_for < LONG_BLOCKED:
        return False  # it may be Patchbay's own code, on a machine that is short of CPU
    if run and not run.awaited:
        return True
    if turn is None:
        return False
    if turn.over:  # it is only tidying up
        return blocked_for >= UNWINDING
    return any(turn.tree.journal.is_overdue(f"{link.key}:wall") for link in turn.handle.chain)


def _make_up_for(its: _AgentLoop, culprit: _Run | None, seconds: float, task: Any) -> None:
    """The other runs get back the time that they lost, and the culprit's waits for no unwinding."""
    for run in its.runs:
        if run.journal and run is culprit:
            run.journal.disown(task)
        elif run.journal:
            run.journal.leave_out(seconds)


def _stop(loop: MovableLoop) -> None:
    asyncio.run_coroutine_threadsafe(_wind_down(), loop)


async def _wind_down() -> None:
    """Stop this loop, once the runs that were cut have unwound."""
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=UNWINDING)
    loop = asyncio.get_running_loop()
    loop.call_soon(loop.stop)
