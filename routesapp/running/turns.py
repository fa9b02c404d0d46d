"""One turn of one agent, under the guards that hold for every turn."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from django.conf import settings

from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError
from routesapp.bus.writer import writer
from routesapp.config.agents import Skill
from routesapp.config.policy import Policy
from routesapp.executions import quotas
from routesapp.executions.called import Called
from routesapp.executions.quotas import Allowance
from routesapp.models import moments
from routesapp.running import attempts
from routesapp.running.calls import Outbound, Perform
from routesapp.running.traced_calls import traced
from routesapp.runtime import Request, Result
from routesapp.runtime.renames import name_now
from routesapp.runtime.spent import FREE, NOTHING, Spent
from routesapp.runtime.values import NewApproval, QuestionKind

_BILLED = ("model", "call")  # the calls that can cost money, unlike a tool or a look at a task


class GuardedTurn:
    """The `Call` that an agent kind is handed."""

    def __init__(self, calls: Outbound, request: Request, skill: Skill, policy: Policy) -> None:
        self.request = request
        self.skill = skill
        self.turn = calls.turn
        self.ran = False
        self._calls = calls
        self._policy = policy
        self._approved_at = 0  # how many questions the agent had asked by its last approval

    @property
    def work_key(self) -> str:
        execution = self._calls.records.execution
        return f"{execution.event_id} {execution.route or ''} {execution.agent} {execution.skill}"

    @property
    def has_started(self) -> bool:
        return self._calls.has_started

    @property
    def folders(self) -> Path:
        return Path(settings.PATCHBAY_PROGRAMS)

    async def take(self) -> Result:
        result = None
        is_new = self.turn.tree.journal.noted(f"{self.turn.id}:guards") is None
        try:
            result = await self._guarded(is_new)
        except AgentError as error:
            result = Result(error.status, str(error), refusal=error.refusal)
        finally:
            self._release_checkpoint(finished=result is not None and result.status == "done")
        if self._calls.has_tried or (is_new and self._calls.callee.spec.is_recipe):
            self._count_for_health(result)
        return result

    def _count_for_health(self, result: Result) -> None:
        """Count how a child's turn ended. A root's shows in its execution's status."""
        if not self.turn.handle.parent or result.refusal:
            return
        agent = name_now(self.turn.tree.journal, self.turn.handle.agent)
        turns = self._calls.records.progress.child_turns
        if result.status == "done":
            turns.append(Called(agent))
        elif result.status in ("error", "timeout"):
            turns.append(Called(agent, max(self._calls.failed_tries, 1), result.text))

    async def _guarded(self, is_new: bool) -> Result:
        turn, spec = self.turn, self._calls.callee.spec
        holding = self._allowances(to_a_model=False) if turn.handle.parent else []
        metered, destructive = self._decide("guards", [bool(holding), self.skill.destructive])
        turn.destructive = destructive
        is_spawned_recipe = spec.is_recipe and turn.handle.parent
        replaying = turn.tree.journal.replaying
        if is_spawned_recipe and not replaying:
            with turn.tree.journal.preparing():
                if why := await self._wait_while_paused():
                    raise _refusal("expired", why)
        if metered:  # a whole execution was counted when it passed the guards
            if why := await turn.effect("quota", None, lambda _: self._take_turn(holding)):
                raise _refusal("quota", why)
        elif turn.handle.parent and is_new and not turn.tree.journal.keeps_a_call_of(turn.id):
            self._calls.records.charge(spec.name, NOTHING, turns=1)
        if destructive:
            await self._approve_call(self._input())
        if is_spawned_recipe and (replaying or destructive):  # it may have been paused since
            turn.hold = self._wait_until_resumed
        self.ran = True
        result = await self._calls.callee.agent.run(self)
        if len(result.text.encode(errors="replace")) > MAX_ANSWER_BYTES:
            raise AgentError("the answer is over 5 MB")
        if result.verdict and any(self._decide("verdict", [self._is_destructive(result.verdict)])):
            agent = turn.handle.agent
            prompt = f"{agent} gave the verdict {result.verdict[:100]}. Let its answer out?"
            await self._approve("verdict", prompt, result.text)
        return result if result.refusal is None else replace(result, refusal=None)

    async def outbound(
        self,
        name: str,
        asked: Any,
        perform: Perform,
        *,
        effect: Literal["none", "skill", "destructive"] = "skill",
        about: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        turn = self.turn
        if turn.destructive and effect == "skill" and turn.suspensions > self._approved_at:
            await self._approve_call(json.dumps(asked, indent=2, ensure_ascii=False))
        once = effect == "destructive" or (effect == "skill" and turn.destructive)
        key, limits = turn.branch.next_key(name), self._cost_quotas(name)
        persist = partial(self._calls.persist, perform=perform, once=once, limits=limits)
        said: dict[str, Any] = await turn.effect(
            name,
            asked,
            traced(self._calls, name, persist),
            lambda said: "failure" not in said and "pending" not in said and said.get("keep", True),
            about=about,
            key=key,
        )
        attempts.apply(turn, said)
        self._spend(key, Spent.load(said))
        if "failure" in said:
            if said.get("refusal") == "quota" and not self._calls.has_called:
                self.ran = False
            error = AgentError(said["failure"])
            error.status, error.refusal = said.get("status", "error"), said.get("refusal")
            raise error
        self._calls.has_called |= name in _BILLED
        return said

    def _spend(self, key: str, spent: Spent) -> None:
        """Count a call against the budgets. One that a retry has kept is paid for already."""
        journal = self.turn.tree.journal
        if spent and key in journal.reused:
            spent = FREE
            if not journal.noted("kept a call"):  # so that the execution's cost is 0, not unknown
                journal.note("kept a call", True)
                self._calls.records.charge(self.turn.handle.agent, FREE)
        self.turn.spend(spent)

    def _allowances(self, *, to_a_model: bool) -> list[Allowance]:
        """An alert that the workspace's quota is used up gets through, though not to a model."""
        is_alert = self._calls.records.execution.quiet and not to_a_model
        return quotas.allowances(self._calls.callee.spec, None if is_alert else self._policy)

    def _cost_quotas(self, call: str) -> tuple[Allowance, ...]:
        holding = self._allowances(to_a_model=call == "model") if call in _BILLED else []
        return tuple(allowance for allowance in holding if allowance.quota.cost)

    async def _take_turn(self, holding: list[Allowance]) -> str | None:
        """Count this turn towards the quotas, or say why it is refused. A kept turn is free."""
        if self.turn.tree.journal.keeps_a_call_of(self.turn.id):
            return None
        return await writer.run_retrying(quotas.take_turn, self.turn.handle.agent, holding)

    async def _wait_while_paused(self) -> str | None:
        """Hold a spawned recipe while its agent is paused. Says why, if it gives up.

        Other kinds wait before each call.
        """
        began = moments.now()
        while await self._calls.is_held():
            if why := await self._calls.wait_out_hold(began):
                return why
        return None

    async def _wait_until_resumed(self) -> None:
        """For a turn that has passed its guards, and so can no longer be refused."""
        while await self._wait_while_paused():
            pass

    def _decide(self, name: str, today: list[bool]) -> list[bool]:
        """Which guards apply to this turn. A replay keeps what was first decided, and once it is
        over, an edit of the files can add a guard and cannot lift one."""
        journal, key = self.turn.tree.journal, f"{self.turn.id}:{name}"
        then: list[bool] | None = journal.noted(key)
        if then is not None:
            today = [a or b for a, b in zip(then, today, strict=True)]
            if journal.replaying or then == today:
                return then
        journal.note(key, today)
        return today

    def _is_destructive(self, verdict: str) -> bool:
        return verdict.strip().casefold() in map(str.casefold, self._policy.destructive_verdicts)

    def _input(self) -> str:
        """All that the agent will be given: the payload too, if it holds more.

        A recipe is given each event of a batch whole, even if the batch's content was cut.
        """
        content, payload, events = self.request.content, self.request.payload, self.request.events
        if len(events) > 1 and self._calls.callee.spec.is_recipe:
            payloads = json.dumps([event.payload for event in events], indent=2, ensure_ascii=False)
            return f"{content}\n\nPayloads:\n{payloads}"
        as_json = json.dumps(payload, ensure_ascii=False)
        if payload in (None, {}, {"content": content}) or as_json == content:
            return content
        return f"{content}\n\nPayload:\n{json.dumps(payload, indent=2, ensure_ascii=False)}"

    async def _approve_call(self, input: str) -> None:
        self._approved_at = self.turn.suspensions
        agent = self.turn.handle.agent
        await self._approve(
            "skill", f"Let {agent} run the destructive skill {self.skill.name}?", input
        )

    async def _approve(self, kind: QuestionKind, prompt: str, input: str) -> None:
        question = NewApproval(kind, prompt, self.turn.handle.agent, self.skill.name, input)
        answer = await self.turn.ask(question)
        if answer.expired:
            raise _refusal("expired", f"Nobody approved the {kind} in time.")
        if not answer.approved:
            raise _refusal("rejected", f"{answer.by} rejected the {kind}. {answer.text}".strip())

    def _release_checkpoint(self, *, finished: bool) -> None:
        records, journal = self._calls.records, self.turn.tree.journal
        if self.turn.id not in self._calls.checkpoints:
            return
        if finished:
            records.progress.finished_turns.append(self.turn.id)
        elif not journal.halted:  # a run that halts either comes back, or is tidied as it ends
            journal.start(records.fenced(partial(records.abandon, self.turn.id)))


def _refusal(reason: str, why: str) -> AgentError:
    error = AgentError(why)
    error.refusal = reason
    return error
