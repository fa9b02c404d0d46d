"""This process's connections to agents, their slots, and the loops that recipes run on."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from routesapp.agents.protocol import Agent
from routesapp.agents.registry import make_agent
from routesapp.bus.background import in_thread
from routesapp.config.agents import AgentSpec
from routesapp.dispatch import health
from routesapp.registrar import live
from routesapp.runtime.gates import CALLS_IN_FLIGHT, Gate
from routesapp.runtime.journal import UNWINDING

T = TypeVar("T")


async def on_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    if asyncio.get_running_loop() is loop:
        return await work
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


@dataclass(eq=False)
class Line:
    """One version of an agent. `with` keeps it open after its file has changed."""

    spec: AgentSpec
    agent: Agent
    slots: Gate

    def __post_init__(self) -> None:
        self.users: list[None] = []  # a list, as threads share it and `+=` is not atomic

    def __enter__(self) -> "Line":
        self.users.append(None)
        return self

    def __exit__(self, *exception: object) -> None:
        self.users.pop()


class Fleet:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.calls = Gate("all agents", CALLS_IN_FLIGHT)
        self.held: set[str] = set()  # paused or down, as of the last look
        self._lines: dict[str, Line] = {}
        self._retired: list[Line] = []
        self._opening: dict[str, asyncio.Lock] = {}
        self._recipe_loops: dict[str, asyncio.AbstractEventLoop] = {}

    def open_line(self, spec: AgentSpec) -> Line | None:
        line = self._lines.get(spec.name)
        return line if line and line.spec is spec else None

    async def line(self, spec: AgentSpec) -> Line:
        return self.open_line(spec) or await on_loop(self.loop, self._open(spec))

    async def _open(self, spec: AgentSpec) -> Line:
        async with self._opening.setdefault(spec.name, asyncio.Lock()):
            old = self._lines.get(spec.name)
            if old and old.spec == spec:
                old.spec = spec
                return old
            agent = await asyncio.to_thread(make_agent, spec, live.current().root)
            slots = old.slots if old else Gate(spec.name, spec.concurrency)
            slots.resize(spec.concurrency)
            self._lines[spec.name] = Line(spec, agent, slots)
            if old:
                self._retired.append(old)
            return self._lines[spec.name]

    def recipe_loop(self, agent: str) -> asyncio.AbstractEventLoop:
        """A loop in a thread of this agent's own, so a recipe that blocks holds up no other."""
        if agent not in self._recipe_loops:
            self._recipe_loops[agent] = loop = asyncio.new_event_loop()
            loop.set_default_executor(ThreadPoolExecutor(64, f"step of {agent}"))
            threading.Thread(target=_keep_running, args=[loop], name=agent, daemon=True).start()
        return self._recipe_loops[agent]

    async def tend(self) -> None:
        self.held = await in_thread(health.held)
        for line in [line for line in self._retired if not line.users]:
            self._retired.remove(line)
            await line.agent.close()
        for name in self._lines.keys() - live.current().agents.keys():
            self._retired.append(self._lines.pop(name))

    async def close(self) -> None:
        lines = [*self._lines.values(), *self._retired]
        await asyncio.gather(*(line.agent.close() for line in lines), return_exceptions=True)
        for loop in self._recipe_loops.values():
            asyncio.run_coroutine_threadsafe(_wind_down(), loop)


async def _wind_down() -> None:
    """Stop this loop, once the runs that were cut have unwound."""
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=UNWINDING)
    asyncio.get_running_loop().stop()


def _keep_running(loop: asyncio.AbstractEventLoop) -> None:
    while True:
        with suppress(SystemExit, KeyboardInterrupt):  # from a task that a recipe started
            return loop.run_forever()
