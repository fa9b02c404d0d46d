"""The world, as the runtime of one execution sees it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from routesapp.bus import publish
from routesapp.bus.writer import writer
from routesapp.config.agents import AgentSpec, BudgetSpec
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.config.sources import ChatSourceSpec
from routesapp.dispatch import guards
from routesapp.executions import approvals, conversations, cycles, lifecycle, outbox
from routesapp.models import Approval
from routesapp.registrar import live
from routesapp.running import event_verbs
from routesapp.running.api_calls import PersistentCall
from routesapp.running.calls import Outbound
from routesapp.running.conversations import wait_for_turn
from routesapp.running.first_tries import FirstTry
from routesapp.running.past import Past
from routesapp.running.pool import AgentPool, OpenAgent
from routesapp.running.records import Records
from routesapp.running.turns import GuardedTurn
from routesapp.runtime import Answer, Budget, Event, Request, Result, VerbError, renames
from routesapp.runtime.api_calls import ApiCall
from routesapp.runtime.budget import RECIPE_DEFAULTS, UNLIMITED
from routesapp.runtime.events import Span, Wanted
from routesapp.runtime.host import Place, Profile
from routesapp.runtime.journal import Journal
from routesapp.runtime.parking import Awaited
from routesapp.runtime.spent import Spent
from routesapp.runtime.turn import Turn
from routesapp.runtime.values import NewApproval

ANSWER_POLL = 0.5  # seconds, and only while other turns keep the execution from parking


@cache
def _profile(is_recipe: bool, budget: BudgetSpec) -> Profile:
    usual = RECIPE_DEFAULTS if is_recipe else type(budget)().model_dump(exclude_none=True)
    limits = usual | budget.model_dump(exclude_none=True)
    return Profile(Budget(**limits) if limits else UNLIMITED, is_recipe=is_recipe)


class ExecutionHost:
    def __init__(
        self,
        pool: AgentPool,
        records: Records,
        journal: Journal,
        request: Request,
        past: Past,
        first_try: FirstTry | None,
    ) -> None:
        self.asked = False
        self.root_turn: GuardedTurn | None = None
        self._pool = pool
        self._records = records
        self._execution = records.execution
        self._journal = journal
        self._request = request
        self._past = past
        self._first_try = first_try
        self._calls_asking = 0

    def _name_now(self, agent: str) -> str:
        return renames.name_now(self._journal, agent)

    def _snapshot(self) -> Snapshot:
        return self._first_try.snapshot if self._first_try else live.current()

    def profile(self, agent: str) -> Profile | None:
        spec = self._snapshot().agents.get(self._name_now(agent))
        return _profile(spec.is_recipe, spec.budget) if spec else None

    async def take_turn(self, turn: Turn) -> Result:
        snapshot, handle = self._snapshot(), turn.handle
        if (spec := snapshot.agents.get(self._name_now(handle.agent))) is None:
            reason, why = guards.unresolved(turn.skill, handle.agent)
            return Result("error", why, refusal=reason)
        skills = snapshot.skills[spec.name]
        turn.skill = turn.skill or next(iter(skills), self._request.skill)
        handle.skill = turn.skill
        skill = snapshot.skill(spec.name, turn.skill)
        request = self._request
        if handle.parent:
            content = turn.prompt if turn.messages else request.content
            request = replace(request, skill=turn.skill, content=content)
            self._note_input(turn, content)
        with self._first_try.callee if self._first_try else await self._open(spec) as callee:
            calls = Outbound(
                turn,
                callee,
                self._pool,
                self._records,
                self._past.checkpoints,
                self.ask_during_call,
                self._first_try,
            )
            guarded = GuardedTurn(calls, request, skill, snapshot.policy or Policy())
            if handle.parent is None:
                self.root_turn = guarded
            return await guarded.take()

    def _note_input(self, turn: Turn, content: str) -> None:
        """Keep what a child was asked, for the transcript. None stands for the event's content."""
        if (key := f"{turn.id}:input") not in self._journal.notes:
            own = content != self._request.content
            self._journal.note(key, self._journal.stored_once(content) if own else None)

    def charge(self, agent: str, spent: Spent) -> None:
        self._records.charge(self._name_now(agent), spent)

    async def _open(self, spec: AgentSpec) -> OpenAgent:
        if callee := self._pool.already_open(spec):
            return callee
        with self._journal.preparing():
            return await self._pool.open(spec)

    async def ask(self, key: str, question: NewApproval) -> Answer:
        timeout = question.timeout
        if timeout is None:
            timeout = (live.current().policy or Policy()).approval_timeout
        self.asked = True
        above = tuple(map(self._name_now, question.above))
        question = replace(question, agent=self._name_now(question.agent), above=above)
        pose = partial(approvals.pose, self._execution, key, question, timeout)
        try:
            approval = await self._records.fenced(pose)
            if self._calls_asking:
                await self._records.fenced(self._show_waiting)
            while (answer := approvals.answer_of(approval)) is None:
                with self._journal.activity.waiting(Awaited(key, "person", approval.expires_at)):
                    await asyncio.sleep(ANSWER_POLL)
                approval = await writer.run_retrying(Approval.objects.get, id=approval.id)
        except asyncio.CancelledError:
            if not self._journal.halted:  # its turn was interrupted, rather than parked
                withdraw = partial(approvals.withdraw, self._execution.id, key)
                self._journal.start(self._records.fenced(withdraw))
            raise
        return answer

    async def ask_during_call(self, key: str, question: NewApproval) -> Answer:
        """Ask for a call that is in flight. That call keeps the execution from parking."""
        self._calls_asking += 1
        try:
            with self._journal.activity.busy(key):
                return await self.ask(key, question)
        finally:
            self._calls_asking -= 1
            if not self._journal.halted:
                self._journal.start(self._records.fenced(self._show_waiting))

    def _show_waiting(self) -> None:
        lifecycle.show_waiting(self._execution.id, self._calls_asking > 0)

    async def wait_for(self, key: str, wanted: Wanted, timeout: float | None) -> Event | None:
        if timeout is None:
            timeout = (live.current().policy or Policy()).approval_timeout
        return await event_verbs.wait_for(self._records, self._journal, key, wanted, timeout)

    async def read_events(self, wanted: Wanted, span: Span, limit: int) -> list[Event]:
        return await event_verbs.read_events(wanted, span, limit)

    async def emit(self, key: str, topic: str, payload: Any, subject: str | None) -> str | None:
        new_event = publish.NewEvent(
            topic,
            publish.encode(payload),
            dedup_key=f"execution:{self._execution.id}:{key}",
            parent_id=self._execution.id,
            subject=subject,
        )
        profile = self.profile(self._execution.agent)
        most = profile.budget.max_emits if profile else None

        def store() -> str | None:
            if cycles.is_exhausted(self._execution, topic, most):
                return None
            [[receipt]] = publish.store([[new_event]])
            return receipt.id

        return await self._records.fenced(store)

    async def send(self, key: str, source: str, to: str, text: str) -> str:
        if not isinstance(live.current().sources.get(source), ChatSourceSpec):
            raise VerbError(f"there is no GitHub or Slack source {source!r} to send through")
        queue = partial(outbox.message, self._execution.id, key, source, to, text)
        return await self._records.fenced(queue)

    async def call_api(self, turn: Turn, key: str, call: ApiCall) -> Any:
        return await PersistentCall(turn, key, call, self._pool).answer()

    def step_function(self, name: str, function: Callable[[], Any]) -> Callable[[], Any]:
        return function

    async def join_conversation(self, key: str, place: Place) -> Any:
        place = place._replace(agent=self._name_now(place.agent))
        return await wait_for_turn(self._records, self._journal, key, place)

    async def leave_conversation(self, place: Place, memory: Any) -> None:
        place = place._replace(agent=self._name_now(place.agent))
        await self._records.fenced(partial(conversations.leave, self._execution.id, place, memory))
