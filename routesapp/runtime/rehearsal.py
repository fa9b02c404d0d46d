"""Runs a recipe in memory, with stand-ins for all that is outside it, to test it."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field, replace
from functools import partial
from typing import Any

from routesapp.runtime.addresses import thread_of
from routesapp.runtime.api_calls import ApiCall
from routesapp.runtime.approvers import GROUP
from routesapp.runtime.budget import RECIPE_DEFAULTS, UNLIMITED, Budget
from routesapp.runtime.content import listing
from routesapp.runtime.events import Span, Wanted
from routesapp.runtime.gates import CALLS_IN_FLIGHT, Gate
from routesapp.runtime.host import Place, Profile
from routesapp.runtime.journal import Journal, Stop
from routesapp.runtime.recipe import Recipe, run_recipe
from routesapp.runtime.rehearsed_events import Arrival, RehearsedEvents
from routesapp.runtime.spent import Spent
from routesapp.runtime.turn import Run, Turn
from routesapp.runtime.values import Answer, Event, NewApproval, Origin, Request, Result

StandIn = Callable[[str], str | Result | Awaitable[str | Result]]
Start = Request | str | Mapping[str, Any] | Event | Sequence[Event]

DEFAULT_TIMEOUT = 259_200  # seconds; the default of the policy's approvalTimeout


def _approve(question: NewApproval) -> Answer:
    return Answer("", approved=True, by=next(iter(question.approvers), "person"))


@dataclass
class Rehearsal:
    """An agent's stand-in takes a prompt and gives text or a Result.

    A Result's `total_tokens` is what that call used. With the status `pending`, its text is a
    question, and the stand-in is called again with the answer's text.

    A value in `api` or `steps` is the answer, an exception to raise, or a function that gives
    either. In `api`, the function is given the request's body.
    """

    agents: Mapping[str, StandIn] = field(default_factory=dict)
    recipes: Mapping[str, Recipe] = field(default_factory=dict)  # those that may be spawned
    budgets: Mapping[str, Budget] = field(default_factory=dict)  # by agent; the recipe is "recipe"
    person: Callable[[NewApproval], Answer | None] = _approve  # None is nobody answering
    calls: Gate = field(default_factory=lambda: Gate("all agents", CALLS_IN_FLIGHT))
    emitted: list[tuple[str, Any, str | None]] = field(default_factory=list)
    sent: list[tuple[str, str, str]] = field(default_factory=list)
    _: KW_ONLY
    events_before: Sequence[Event] = ()  # stored before the recipe's own
    events_after: Sequence[Arrival] = ()  # each an Event, or (seconds after the start, Event)
    api: Mapping[str, Any] = field(default_factory=dict)  # by "METHOD /path"
    steps: Mapping[str, Any] | None = None  # by name; without it, steps are really run
    asked: list[NewApproval] = field(default_factory=list)
    api_calls: list[tuple[str, str, Any]] = field(default_factory=list)  # source, call, body

    async def run(
        self, recipe: Recipe, request: Start = "", journal: Journal | None = None
    ) -> Result:
        """`request` is the content, a payload, an Event, a batch of them, or a whole Request."""
        self.recipes = {**self.recipes, "recipe": recipe}
        self.request = _request_of(request)
        self._events = RehearsedEvents(
            [*self.events_before, *self.request.events], self.events_after
        )
        journal = journal or Journal(clock=asyncio.get_running_loop().time)
        run = Run(self, journal, "recipe", self.request.skill)
        self.tree = run.tree
        outcome = await run.finish(self.request.content)
        return Result("pending") if isinstance(outcome, Stop) else outcome

    def profile(self, agent: str) -> Profile | None:
        budget = self.budgets.get(agent, UNLIMITED)
        if agent in self.recipes:
            given = {name: limit for name, limit in asdict(budget).items() if limit is not None}
            return Profile(Budget(**RECIPE_DEFAULTS | given), is_recipe=True)
        return Profile(budget) if agent in self.agents else None

    async def take_turn(self, turn: Turn) -> Result:
        if turn.handle.is_recipe:
            request = replace(self.request, content=turn.prompt, skill=turn.skill)
            return await run_recipe(self.recipes[turn.handle.agent], turn, request)
        result = await self._call(turn, turn.prompt)
        while result.status == "pending":
            answer = await turn.suspend(result.text)
            turn.again()
            result = await self._call(turn, answer.text)
        return result

    async def _call(self, turn: Turn, prompt: str) -> Result:
        async def perform(key: str) -> list[Any]:
            try:
                async with self.calls:
                    given = self.agents[turn.handle.agent](prompt)
                    said = await given if inspect.isawaitable(given) else given
            except Exception as error:
                said = Result("error", f"{type(error).__name__}: {error}")
            if isinstance(said, str):
                return ["done", said, None, 0]
            return [said.status, said.text, said.verdict, said.total_tokens]

        status, text, verdict, tokens = await turn.effect(
            "call", prompt, perform, lambda said: said[0] == "done"
        )
        turn.spend(Spent(tokens))
        return Result(status, text, verdict, total_tokens=turn.handle.usage.tokens)

    def charge(self, agent: str, spent: Spent) -> None:
        """A rehearsal has no quotas to count towards."""

    async def ask(self, key: str, question: NewApproval) -> Answer:
        self.asked.append(question)
        answer = self.person(question)
        if answer is not None and _may_answer(answer.by, question.approvers):
            return answer
        await asyncio.sleep(DEFAULT_TIMEOUT if question.timeout is None else question.timeout)
        return Answer("", approved=False, expired=True)

    async def wait_for(self, key: str, wanted: Wanted, timeout: float | None) -> Event | None:
        return await self._events.wait_for(wanted, DEFAULT_TIMEOUT if timeout is None else timeout)

    async def read_events(self, wanted: Wanted, span: Span, limit: int) -> list[Event]:
        return self._events.read(wanted, span, limit)

    async def emit(self, key: str, topic: str, payload: Any, subject: str | None) -> str:
        self.emitted.append((topic, payload, subject))
        self._events.add(Event(topic, payload, subject, id=key))
        return key

    async def send(self, key: str, source: str, to: str, text: str) -> str:
        self.sent.append((source, to, text))
        return thread_of(to, str(len(self.sent)))

    async def call_api(self, turn: Turn, key: str, call: ApiCall) -> Any:
        self.api_calls.append((call.source, str(call), call.json))
        for name in (str(call), str(call).partition("?")[0]):
            if name in self.api:
                return await _stand_in(self.api[name], call.json)
        raise LookupError(f'the Rehearsal has no answer; give it api={{"{call}": ...}}')

    def step_function(self, name: str, function: Callable[[], Any]) -> Callable[[], Any]:
        if self.steps is None:
            return function
        missing = LookupError(f'the Rehearsal has no stand-in; give it steps={{"{name}": ...}}')
        return partial(_stand_in, self.steps.get(name, missing))

    async def join_conversation(self, key: str, place: Place) -> None:
        """A stand-in is given only the prompt, and keeps any history itself."""

    async def leave_conversation(self, place: Place, memory: Any) -> None:
        """There is no memory to keep."""


def _request_of(start: Start) -> Request:
    if isinstance(start, Request):
        return start
    if isinstance(start, str):
        return Request("test", content=start, events=(Event("", {"content": start}),))
    if isinstance(start, Mapping):
        start = Event("", start)
    events = (start,) if isinstance(start, Event) else tuple(start)
    if not events:
        raise ValueError("a batch holds at least one Event")
    own = events[0]
    content = own.content if own is start else listing([event.content for event in events])
    origin = Origin(own.id, own.topic, own.subject, own.payload)
    return Request(
        "test", own.topic, own.subject, content, own.payload, "", origin, "", own.actor, events
    )


def _may_answer(person: str | None, approvers: Sequence[str]) -> bool:
    """A Rehearsal knows no groups, so it takes anyone for a member of a listed one."""
    return not approvers or any(name == person or name.startswith(GROUP) for name in approvers)


async def _stand_in(given: Any, *arguments: Any) -> Any:
    answer = given(*arguments) if callable(given) else given
    answer = await answer if inspect.isawaitable(answer) else answer
    if isinstance(answer, Exception):
        raise answer
    return answer
