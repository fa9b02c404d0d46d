"""`kind: python`: a recipe in the workspace's recipes/ folder."""

import asyncio
import importlib
import inspect
import traceback
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from routesapp.agents import recipe_packages
from routesapp.agents.protocol import AgentError, Call, Findings
from routesapp.config.agents.python import PythonAgentSpec
from routesapp.runtime import Context, Result
from routesapp.runtime.recipe import Recipe, run_recipe
from routesapp.runtime.turn import Turn

# Whose recipe a task is running, so that the one that blocks its loop can be told from outside.
current_turn: ContextVar[Turn] = ContextVar("turn")


class PythonAgent:
    def __init__(self, spec: PythonAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self._workspace = workspace

    async def run(self, call: Call) -> Result:
        current_turn.set(call.turn)
        return await run_recipe(self._recipe, call.turn, call.request)

    async def _recipe(self, ctx: Context) -> str | Result | None:
        """Loads inside the turn, so that a replay gives a finished turn whatever the file says."""
        with recipe_packages.using(self._workspace) as package:
            try:
                recipe = self._load(package)
            except AgentError as error:
                return Result("error", str(error))
            return await recipe(ctx)

    async def probe(self, *, thorough: bool) -> Findings:
        with recipe_packages.using(self._workspace) as package:
            await asyncio.to_thread(self._load, package)
        return Findings([f"The recipe {self.spec.entry} loads."])

    async def abandon(self, saved: Any) -> None:
        """A recipe leaves nothing behind."""

    async def close(self) -> None:
        """A recipe holds nothing."""

    def _load(self, package: recipe_packages.Package) -> Recipe:
        module, _, name = self.spec.entry.partition(":")
        file = f"recipes/{module}.py"
        if file not in package.files:
            raise AgentError(f"{file} does not exist")
        try:
            loaded = importlib.import_module(f"{package.name}.{module}")
        except (Exception, SystemExit) as error:
            lines = traceback.format_exception(error)
            ours = ("importlib", __file__, recipe_packages.__file__)
            own = [line for line in lines if not any(name in line for name in ours)]
            raise AgentError(f"{file} cannot be imported:\n{''.join(own)}") from error
        recipe = getattr(loaded, name, None)
        if not inspect.iscoroutinefunction(recipe):
            raise AgentError(f"{file} has no `async def {name}(ctx)`")
        return recipe
