"""The event loops that recipes run on: one for each agent, in a thread of its own."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from routesapp.registrar import live
from routesapp.runtime.journal import UNWINDING

T = TypeVar("T")


class _RecipeLoop(asyncio.SelectorEventLoop):
    pass


async def on_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    if asyncio.get_running_loop() is loop:
        return await work
    if isinstance(loop, _RecipeLoop):
        await live.wait_for_recipes()
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


class RecipeLoops:
    def __init__(self) -> None:
        self._loops: dict[str, asyncio.AbstractEventLoop] = {}

    def of(self, agent: str) -> asyncio.AbstractEventLoop:
        """A loop in a thread of this agent's own, so a recipe that blocks holds up no other."""
        if agent not in self._loops:
            self._loops[agent] = loop = _RecipeLoop()
            loop.set_default_executor(ThreadPoolExecutor(64, f"step of {agent}"))
            threading.Thread(target=_keep_running, args=[loop], name=agent, daemon=True).start()
        return self._loops[agent]

    def close(self) -> None:
        for loop in self._loops.values():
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
