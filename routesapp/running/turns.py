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
from routesapp.models import moments
from routesapp.running import attempts
from routesapp.running.calls import Outbound, Perform
from routesapp.runtime import Request, Result
from routesapp.runtime.values import NewApproval, QuestionKind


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
    def folders(self) -> Path:
        return Path(settings.PATCHBAY_PROGRAMS)

    async def take(self) -> Result:
        result = None
        try:
            result = await self._guarded()
        except AgentError as error:
            result = Result(error.status, str(error), refusal=error.refusal)
        finally:
            self._release_checkpoint(finished=result is not None and result.status == "done")
        return result

    async def _guarded(self) -> Result:
        turn, spec = self.turn, self._calls.callee.spec
        metered, destructive = self._decide(
            "guards", [bool(spec.quota and turn.handle.parent), self.skill.destructive]
        )
        turn.destructive = destructive
        if spec.is_recipe and turn.handle.parent:
            await self._wait_while_paused()
        if metered:  # a whole execution was counted when it passed the guards
            take = partial(quotas.take_turn, spec)
            if why := await turn.effect("quota", None, lambda _: writer.run_retrying(take)):
                raise _refusal("quota", why)
        if destructive:
            await self._approve_call(self._input())
        self.ran = True
        result = await self._calls.callee.agent.run(self)
        if len(result.text.encode(errors="replace")) > MAX_ANSWER_BYTES:
            raise AgentError("the answer is over 5 MB")
        if result.verdict and any(self._decide("verdict", [self._is_destructive(result.verdict)])):
            prompt = f"{spec.name} gave the verdict {result.verdict[:100]}. Let its answer out?"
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
        said: dict[str, Any] = await turn.effect(
            name,
            asked,
            lambda key: self._calls.persist(key, perform, once=once),
            lambda said: "failure" not in said and "pending" not in said and said.get("keep", True),
            about=about,
        )
        attempts.apply(turn, said)
        if "failure" in said:
            error = AgentError(said["failure"])
            error.status, error.refusal = said.get("status", "error"), said.get("refusal")
            raise error
        turn.spend(said.get("tokens", 0))
        return said

    async def _wait_while_paused(self) -> None:
        """Hold a spawned recipe while its agent is paused. Other kinds wait before each call."""
        journal = self.turn.tree.journal
        if not journal.replaying:
            began = moments.now()
            with journal.preparing():
                while await self._calls.is_held():
                    if why := await self._calls.wait_out_hold(began):
                        raise _refusal("expired", why)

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
        """All that the agent will be given: the payload too, if it holds more."""
        content, payload = self.request.content, self.request.payload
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
