"""`kind: python`: a recipe in the workspace's recipes/ folder."""

import asyncio
import importlib
import importlib.abc
import importlib.machinery
import importlib.util
import inspect
import itertools
import os
import sys
import threading
import traceback
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from routesapp.agents.protocol import AgentError, Call, Findings
from routesapp.config.agents.python import PythonAgentSpec
from routesapp.runtime import Context, Result
from routesapp.runtime.recipe import Recipe, run_recipe

_PACKAGE = "patchbay_recipes_"


class PythonAgent:
    def __init__(self, spec: PythonAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self._folder = workspace / "recipes"

    async def run(self, call: Call) -> Result:
        return await run_recipe(self._recipe, call.turn, call.request)

    async def _recipe(self, ctx: Context) -> str | Result | None:
        """Loads inside the turn, so that a replay gives a finished turn whatever the file says."""
        try:
            recipe = self._load()
        except AgentError as error:
            return Result("error", str(error))
        return await recipe(ctx)

    async def probe(self, *, thorough: bool) -> Findings:
        await asyncio.to_thread(self._load)
        return Findings([f"The recipe {self.spec.entry} loads."])

    async def abandon(self, saved: Any) -> None:
        """A recipe leaves nothing behind."""

    async def close(self) -> None:
        """A recipe holds nothing."""

    def _load(self) -> Recipe:
        module, _, name = self.spec.entry.partition(":")
        file = f"recipes/{module}.py"
        if not (self._folder / f"{module}.py").is_file():
            raise AgentError(f"{file} does not exist")
        try:
            loaded = importlib.import_module(f"{_packages.current(self._folder)}.{module}")
        except (Exception, SystemExit) as error:
            lines = traceback.format_exception(error)
            own = [line for line in lines if "importlib" not in line and __file__ not in line]
            raise AgentError(f"{file} cannot be imported:\n{''.join(own)}") from error
        recipe = getattr(loaded, name, None)
        if not inspect.iscoroutinefunction(recipe):
            raise AgentError(f"{file} has no `async def {name}(ctx)`")
        return recipe


class _FromSource(importlib.machinery.SourceFileLoader):
    """Keeps no bytecode, which would miss an edit within one second and litter the workspace."""

    def get_code(self, fullname: str) -> types.CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _Packages(importlib.abc.MetaPathFinder):
    """Imports recipes/ as a package, under a new name whenever a file in it has changed.

    So recipes can import each other (`from . import shared`), they shadow no installed module,
    and a running execution keeps the code that it started with.
    """

    def __init__(self) -> None:
        self._known: dict[Path, tuple[object, str]] = {}
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()

    def current(self, folder: Path) -> str:
        version = dict(_sources(str(folder)))
        with self._lock:
            known, name = self._known.get(folder, (None, ""))
            if known != version:
                name = f"{_PACKAGE}{next(self._numbers)}"
                sys.modules[name] = package = types.ModuleType(name)
                package.__path__ = [str(folder)]
                self._known[folder] = version, name
            return name

    def find_spec(
        self, fullname: str, path: Any = None, target: Any = None
    ) -> importlib.machinery.ModuleSpec | None:
        if not (fullname.startswith(_PACKAGE) and path):
            return None
        place = Path(path[0], fullname.rpartition(".")[2])
        for file in place.with_suffix(".py"), place / "__init__.py":
            if file.is_file():
                loader = _FromSource(fullname, str(file))
                return importlib.util.spec_from_file_location(fullname, file, loader=loader)
        return None


def _sources(folder: str) -> Iterator[tuple[str, object]]:
    """Each file that could be imported, with what tells its versions apart."""
    for entry in os.scandir(folder):
        if entry.name.endswith(".py") and entry.is_file():
            stat = entry.stat()
            yield entry.path, (stat.st_ino, stat.st_ctime_ns, stat.st_size)
        elif entry.name.isidentifier() and entry.is_dir():
            yield from _sources(entry.path)


_packages = _Packages()
sys.meta_path.insert(0, _packages)
