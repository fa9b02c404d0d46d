"""Takes one past turn again, with the agent's own loop and budget, in memory."""

import asyncio
import itertools
from typing import Any, cast

from routesapp.agents.llm.agent import Dialogue, LlmAgent
from routesapp.agents.llm.toolbox import Toolbox
from routesapp.agents.protocol import AgentError, Attempt, Call, Transient, Unreachable
from routesapp.config.agents import Skill
from routesapp.config.agents.llm import LlmBudgetSpec
from routesapp.reports.transcripts.past_turns import Outcome, PastTurn
from routesapp.running.calls import Perform, backoff, timed_out
from routesapp.runtime import Budget, Request, Result
from routesapp.runtime.host import Host, Profile
from routesapp.runtime.journal import Journal
from routesapp.runtime.spent import NOTHING, Spent
from routesapp.runtime.turn import Run, Turn
from routesapp.trials.allowance import Allowance, TrialStopped
from routesapp.trials.recorded import Marks, RecordedTools, memory_of
from routesapp.trials.results import Case

OUTAGE_TRIES = 3  # a server would wait for as long as it takes, and a trial cannot


class Retake:
    """The runtime's `Host` and the agent's `Call`, with only the parts that ask a model."""

    turn: Turn

    def __init__(self, agent: LlmAgent, box: Toolbox, past: PastTurn, allowance: Allowance) -> None:
        self._agent, self._past, self._allowance = agent, past, allowance
        self._spec, self._box = agent.spec, box
        self._marks: Marks = {}
        self._spent, self._seconds = NOTHING, 0.0
        self._was_stopped = False
        listed = (skill for skill in agent.spec.skills if skill.name == past.skill)
        self.skill = next(listed, None) or Skill.model_construct(name=past.skill)
        self.request = Request(
            past.skill, subject=past.subject, content=past.input, actor=past.speaker
        )

    async def case(self) -> Case | None:
        """None if the trial stopped before the turn ended."""
        run = Run(cast(Host, self), Journal(), self._spec.name, self.skill.name)
        result = await run.finish(self._past.input)
        if self._was_stopped or not isinstance(result, Result):
            return None
        if not self._past.input_is_whole:
            self._marks["only the start of the request was stored"] = None
        limit = f"It reached its {result.limit}.\n\n" if result.limit else ""
        after = Outcome(
            status=result.status,
            verdict=result.verdict,
            text=f"{limit}{result.text}".strip() if limit else result.text,
            spent=self._spent.dump(),
            seconds=self._seconds,
        )
        return Case(self._past, after, list(self._marks))

    def profile(self, agent: str) -> Profile:
        return Profile(
            Budget(**LlmBudgetSpec().model_dump() | self._spec.budget.model_dump(exclude_none=True))
        )

    async def take_turn(self, turn: Turn) -> Result:
        self.turn, call = turn, cast(Call, self)
        try:
            tools = RecordedTools(self._box, call, self._past, self._marks)
            turn.handle.memory = memory_of(self._past, self._spec, self._marks)
            turn.handle.in_conversation = bool(self._spec.conversation)
            return await Dialogue(self._agent, call, tools).finish()
        except AgentError as error:
            return Result(error.status, str(error))
        except TrialStopped:
            self._was_stopped = True
            return Result("interrupted")

    async def outbound(self, name: str, asked: Any, perform: Perform, **_: Any) -> dict[str, Any]:
        if name != "model":
            raise AgentError(f"a trial calls nothing but the model, and so not {name}")
        tries = itertools.count(1)
        while True:
            tried = next(tries)
            try:
                return await self._try(perform)
            except Unreachable as error:
                if tried >= OUTAGE_TRIES:
                    self._allowance.stopped = self._allowance.broke_off = str(error)
                    raise TrialStopped from error
                await asyncio.sleep(backoff(tried))
            except Transient as error:
                if tried > self._spec.retries:
                    raise
                await asyncio.sleep(backoff(tried, error.retry_after))

    async def _try(self, perform: Perform) -> dict[str, Any]:
        async with self._allowance.request():
            try:
                async with asyncio.timeout(self._spec.timeout):
                    said = await perform(cast(Attempt, None))  # a model's request uses none of it
            except TimeoutError:
                raise timed_out(self._spec.timeout) from None
            except AgentError as error:
                self._charge(error.spent)
                raise
            self._seconds += said["seconds"]
            self._charge(Spent.load(said))
            return said

    def _charge(self, spent: Spent) -> None:
        self._spent += spent
        self._allowance.charge(spent)
        self.turn.spend(spent)
