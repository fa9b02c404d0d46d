"""Runs a recipe in memory with stand-in agents, to test it."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from routesapp.runtime.budget import RECIPE_DEFAULTS, UNLIMITED, Budget
from routesapp.runtime.events import Span, Wanted, too_many
from routesapp.runtime.gates import CALLS_IN_FLIGHT, Gate
from routesapp.runtime.host import Profile
from routesapp.runtime.journal import Journal, Stop
from routesapp.runtime.recipe import Recipe, run_recipe
from routesapp.runtime.turn import Run, Turn
from routesapp.runtime.values import Answer, Event, NewApproval, Request, Result, VerbError

StandIn = Callable[[str], str | Result | Awaitable[str | Result]]


@dataclass
class Rehearsal:
    """A stand-in takes a prompt and gives text or a Result.

    A Result's `total_tokens` is what that call used. With the status `pending`, its text is a
    question, and the stand-in is called again with the answer's text.
    """

    agents: Mapping[str, StandIn] = field(default_factory=dict)
    recipes: Mapping[str, Recipe] = field(default_factory=dict)  # those that may be spawned
    budgets: Mapping[str, Budget] = field(default_factory=dict)  # by agent; the recipe is "recipe"
    person: Callable[[NewApproval], Answer] = lambda question: Answer(
        "", approved=True, by="person"
    )
    calls: Gate = field(default_factory=lambda: Gate("all agents", CALLS_IN_FLIGHT))
    events_stored: Sequence[Event] = ()  # what `wait_for` and `events` find, oldest first
    emitted: list[tuple[str, Any, str | None]] = field(default_factory=list)
    sent: list[tuple[str, str, str]] = field(default_factory=list)

    async def run(
        self, recipe: Recipe, request: Request | str = "", journal: Journal | None = None
    ) -> Result:
        self.recipes = {**self.recipes, "recipe": recipe}
        self.request = Request("test", content=request) if isinstance(request, str) else request
        self._not_yet_given = list(self.events_stored)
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
        turn.spend(tokens)
        return Result(status, text, verdict, total_tokens=turn.handle.usage.tokens)

    async def ask(self, key: str, question: NewApproval) -> Answer:
        return self.person(question)

    async def wait_for(self, key: str, wanted: Wanted, timeout: float | None) -> Event | None:
        if event := next(filter(wanted.matches, self._not_yet_given), None):
            self._not_yet_given.remove(event)
        return event

    async def events(self, wanted: Wanted, span: Span, limit: int) -> list[Event]:
        since, until = span.at(time.time())
        matching = filter(wanted.matches, self.events_stored)
        found = [event for event in matching if since <= event.received_at.timestamp() < until]
        if len(found) > limit:
            raise VerbError(too_many(wanted, limit))
        return found

    async def emit(self, key: str, topic: str, payload: Any, subject: str | None) -> str:
        self.emitted.append((topic, payload, subject))
        return key

    async def send(self, key: str, source: str, to: str, text: str) -> None:
        self.sent.append((source, to, text))
