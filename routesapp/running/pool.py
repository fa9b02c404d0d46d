"""This process's connections to agents, and their slots."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from routesapp.agents.protocol import Agent
from routesapp.agents.registry import make_agent
from routesapp.bus.background import in_thread
from routesapp.config.agents import AgentSpec
from routesapp.config.sources import ChatSourceSpec
from routesapp.executions import availability
from routesapp.registrar import live
from routesapp.running.recipe_loops import on_loop
from routesapp.runtime.api_calls import ApiCall
from routesapp.runtime.gates import CALLS_IN_FLIGHT, Gate

LARGE_CALLS = 8  # each child's call carries its own copy of a large event's payload
API_CALLS = 20  # each has a connection of its own, and GitHub refuses more than 100 at once

# One try of `ctx.api`, which raises AgentError. The sources are above this layer, and provide it.
CallApi = Callable[[ChatSourceSpec, ApiCall], Awaitable[Any]]


@dataclass(eq=False)
class OpenAgent:
    """One version of an agent. `with` keeps it open after its file has changed."""

    spec: AgentSpec
    agent: Agent
    slots: Gate

    def __post_init__(self) -> None:
        self.users: list[None] = []  # a list, as threads share it and `+=` is not atomic

    def __enter__(self) -> "OpenAgent":
        self.users.append(None)
        return self

    def __exit__(self, *exception: object) -> None:
        self.users.pop()


class AgentPool:
    def __init__(self, call_api: CallApi) -> None:
        self.call_api = call_api
        self.api_calls = Gate("ctx.api", API_CALLS)
        self.loop = asyncio.get_running_loop()
        self.calls = Gate("all agents", CALLS_IN_FLIGHT)
        self.large_calls = Gate("children of large events", LARGE_CALLS)
        self.held: set[str] = set()  # paused or down, as of the last look
        self._current: dict[str, OpenAgent] = {}
        self._retired: list[OpenAgent] = []
        self._opening: dict[str, asyncio.Lock] = {}

    def already_open(self, spec: AgentSpec) -> OpenAgent | None:
        opened = self._current.get(spec.name)
        return opened if opened and opened.spec is spec else None

    async def open(self, spec: AgentSpec) -> OpenAgent:
        return self.already_open(spec) or await on_loop(self.loop, self._open(spec))

    async def _open(self, spec: AgentSpec) -> OpenAgent:
        async with self._opening.setdefault(spec.name, asyncio.Lock()):
            old = self._current.get(spec.name)
            if old and old.spec == spec:
                old.spec = spec
                return old
            agent = await asyncio.to_thread(make_agent, spec, live.current().root)
            slots = old.slots if old else Gate(spec.name, spec.concurrency)
            slots.resize(spec.concurrency)
            self._current[spec.name] = OpenAgent(spec, agent, slots)
            if old:
                self._retired.append(old)
            return self._current[spec.name]

    async def tend(self) -> None:
        """Look at which agents are held, and close the versions that nothing uses any more."""
        self.held = await in_thread(availability.held)
        for opened in [opened for opened in self._retired if not opened.users]:
            self._retired.remove(opened)
            await opened.agent.close()
        for name in self._current.keys() - live.current().agents.keys():
            self._retired.append(self._current.pop(name))

    async def close(self) -> None:
        agents = [*self._current.values(), *self._retired]
        await asyncio.gather(*(opened.agent.close() for opened in agents), return_exceptions=True)
