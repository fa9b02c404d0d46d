"""The state machine of an execution's handles: idle → running → idle | suspended | closed."""

import asyncio
import itertools
import traceback
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from routesapp.runtime import branches
from routesapp.runtime.budget import UNLIMITED, Budget
from routesapp.runtime.handle import Handle, TurnRecord
from routesapp.runtime.host import Host, Profile
from routesapp.runtime.journal import Journal
from routesapp.runtime.values import (
    Answer,
    LimitReached,
    Pending,
    Result,
    State,
    Transition,
    VerbError,
)

if TYPE_CHECKING:
    from routesapp.runtime.turn import Turn

REFUSALS_IGNORED = 1000  # a recipe that keeps waking handles past a limit is ended after this many
WIND_UP = 1.0  # seconds that a recipe has, past maxWallMs, to return what it has


class Tree:
    def __init__(
        self, host: Host, journal: Journal, make_turn: Callable[["Tree", Handle], "Turn"]
    ) -> None:
        self.host = host
        self.journal = journal
        self.handles: list[Handle] = []
        self.trace: list[Transition] = []
        self.reported = 0  # grows whenever a call in flight has something new to show
        self.suspended: dict[str, Handle] = {}  # by the id of what is pending
        self._make_turn = make_turn
        self._profiles: dict[str, Profile | None] = {}
        numbers = [number for key, number in journal.notes.items() if key.endswith(":number")]
        self._numbers = itertools.count(max(numbers, default=0) + 1)

    def plant(self, agent: str, skill: str | None) -> Handle:
        profile = self._profile(agent) or Profile(UNLIMITED)
        return self._add(Handle("root", agent, skill, profile.budget, None, profile.is_recipe))

    def spawn(
        self, parent: Handle, agent: str, budget: Budget, skill: str | None, key: str
    ) -> Handle:
        profile = self._profile(agent)
        if profile is None:
            raise VerbError(f"there is no agent {agent!r}")
        for depth, link in enumerate(parent.chain, 1):
            most, deepest = link.budget.max_children, link.budget.max_depth
            if most is not None and link.usage.children >= most:
                raise VerbError(f"maxChildren {most} exceeded")
            if deepest is not None and depth > deepest:
                raise VerbError(f"maxDepth {deepest} exceeded")
        budget = profile.budget.within(budget).within(parent.budget.left_for_a_child(parent.usage))
        if (number := self.journal.noted(f"{key}:number")) is None:
            self.journal.note(f"{key}:number", number := next(self._numbers))
        child = Handle(
            f"{parent.id}/{agent}.{number}", agent, skill, budget, parent, profile.is_recipe
        )
        child.key = key
        parent.children.append(child)
        for link in parent.chain:
            link.usage.children += 1
        return self._add(child)

    def _add(self, handle: Handle) -> Handle:
        self.handles.append(handle)
        self._log(handle, None, "spawn")
        return handle

    def _profile(self, agent: str) -> Profile | None:
        """An agent's budget as it was when first needed, whatever its file says by now."""
        if agent not in self._profiles:
            if (noted := self.journal.noted(f"profile:{agent}")) is None:
                profile = self.host.profile(agent)
                if self.handles or (profile and profile.budget is not UNLIMITED):
                    self.journal.note(f"profile:{agent}", _as_note(profile))
            else:
                profile = Profile(Budget(**noted["budget"]), noted["leads"]) if noted else None
            self._profiles[agent] = profile
        return self._profiles[agent]

    def move(self, handle: Handle, state: State, cause: str) -> None:
        before, handle.state = handle.state, state
        self._log(handle, before, cause)

    def _log(self, handle: Handle, before: State | None, cause: str) -> None:
        transition = Transition(handle.id, before, handle.state, cause, self.journal.now())
        handle.trace.append(transition)
        self.trace.append(transition)

    def enqueue(self, handle: Handle) -> None:
        """Run a woken or resumed handle as soon as its parent's maxConcurrent lets it."""
        if handle.parent is None:
            return self._begin(handle)
        handle.queued = True
        handle.parent.queue.append(handle)
        self._fill_places(handle.parent)
        if handle.queued:
            self._log(handle, handle.state, "queued: maxConcurrent")
        return None

    def _fill_places(self, parent: Handle) -> None:
        most = parent.budget.max_concurrent
        while parent.queue and (most is None or parent.running_children < most):
            handle = parent.queue.popleft()
            handle.queued, handle.placed = False, True
            parent.running_children += 1
            if handle.pending and handle.answer is not None:
                self.move(handle, "running", "resume")
                handle.pending[1].set_result(handle.answer)
                handle.pending = handle.answer = None
            else:
                self._begin(handle)

    def _begin(self, handle: Handle) -> None:
        handle.turns.append(TurnRecord(handle.inbox, self.journal.now()))
        handle.inbox, handle.partial = [], ""
        self.move(handle, "running", "wake")
        if not (limit := handle.exhausted(tools=True)):
            handle.count_turn()
        if handle.budget.max_wall_ms is not None and handle.wall_timer is None:
            deadline = self.journal.elapsed() + handle.budget.max_wall_ms / 1000
            handle.wall_timer = self.journal.start(self._time_out(handle, deadline))
        handle.task = self.journal.start(self._take_turn(handle, limit))

    async def _take_turn(self, handle: Handle, limit: str | None) -> None:
        branches.current.set(None)  # inherited from the recipe that woke it
        try:
            if limit:
                self._count_refusal(handle, limit)
                result = Result(
                    "incomplete", handle.result.text if handle.result else "", limit=limit
                )
            else:
                result = await self.host.take_turn(self._make_turn(self, handle))
        except LimitReached as reached:
            result = Result("incomplete", handle.partial, limit=reached.limit)
        except asyncio.CancelledError:
            result = Result("error", "the turn raised CancelledError")  # unless we cancelled it
        except GeneratorExit:
            raise
        except BaseException:
            result = Result("error", traceback.format_exc())
        if handle.task is asyncio.current_task() and not self.journal.halted:
            if handle.is_recipe and handle.limit_hit and result.status == "done":
                result = replace(result, status="incomplete", limit=handle.limit_hit, silent=False)
            if handle.is_recipe and handle.parent and not limit:
                handle.usage.turns += 1
            self._end_turn(handle, result)

    def _count_refusal(self, handle: Handle, limit: str) -> None:
        if recipe := next(
            (link for link in handle.chain[1:] if link.is_recipe and link.task), None
        ):
            recipe.refusals += 1
            if recipe.refusals > REFUSALS_IGNORED:
                self.abort(recipe, Result("incomplete", recipe.partial, limit=limit))

    async def _time_out(self, handle: Handle, deadline: float) -> None:
        await self.journal.sleep_until(f"{handle.key}:wall", deadline)
        handle.out_of_time, handle.limit_hit = True, "maxWallMs"
        cut = [below for below in handle.leaves_first()[:-1] if below.task or below.queued]
        for below in cut:
            self.abort(below, Result("incomplete", below.partial, limit="maxWallMs"))
        if cut and handle.is_recipe:
            await self.journal.sleep_until(f"{handle.key}:wind-up", deadline + WIND_UP)
        self.abort(handle, Result("incomplete", handle.partial, limit="maxWallMs"))

    def suspend(self, handle: Handle, pending: Pending) -> asyncio.Future[Answer]:
        handle.pending = (pending, self.journal.loop.create_future())
        self.suspended[pending.id] = handle
        self.move(handle, "suspended", "pending")
        answered = handle.pending[1]
        self._settle(handle, Result("pending", pending.prompt, pending=pending))
        return answered

    def abort(self, handle: Handle, result: Result) -> None:
        """End whatever the handle is doing or queued to do."""
        if handle.parent and handle.queued:
            handle.parent.queue.remove(handle)
            handle.queued = False
            if not handle.task:
                self._log(handle, handle.state, result.status)
                self._settle(handle, result)
        if handle.task:
            handle.task.cancel()
            if result.status == "interrupted":
                handle.inbox[:0] = handle.turns[-1].messages
            self._end_turn(handle, result)

    def _end_turn(self, handle: Handle, result: Result) -> None:
        if handle.pending:
            self.suspended.pop(handle.pending[0].id, None)
        handle.task = handle.pending = handle.answer = None
        spawned, handle.spawned = handle.spawned, []
        for child in reversed(spawned):  # the last first, so that no queued one gets to start
            self.close(child)
        self.move(handle, "idle", result.status)
        if handle.parent and result.status == "done":
            handle.parent.partial = result.text
        self._settle(handle, result)
        handle.turns[-1].finished_at, handle.turns[-1].result = self.journal.now(), handle.result
        if handle.parent is None:
            self.close(handle)
            self.journal.end(handle.turns[-1].result)

    def _settle(self, handle: Handle, result: Result) -> None:
        if result.total_tokens != handle.usage.tokens:
            result = replace(result, total_tokens=handle.usage.tokens)
        handle.result, handle.settled_as = result, len(self.trace)
        waiters, handle.waiters = handle.waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(result)
        if handle.parent and handle.placed:
            handle.placed = False
            handle.parent.running_children -= 1
            self._fill_places(handle.parent)

    def close(self, handle: Handle) -> None:
        if handle.state == "closed":
            return
        for child in reversed(handle.children):
            self.close(child)
        self.abort(handle, Result("closed", handle.partial))
        if handle.wall_timer:
            handle.wall_timer.cancel()
        self.move(handle, "closed", "close")


def _as_note(profile: Profile | None) -> dict[str, object]:
    return {"budget": asdict(profile.budget), "leads": profile.is_recipe} if profile else {}
