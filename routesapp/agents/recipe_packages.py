"""Imports a workspace's recipes as a package, under a new name for each version of them.

So recipes can import each other (`from . import shared`), they shadow no installed module, and a
running execution keeps the code that it started with.
"""

import importlib.abc
import importlib.machinery
import importlib.util
import itertools
import sys
import threading
import types
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from routesapp.config import recipes
from routesapp.config.recipes import RecipeFile, Recipes

PREFIX = "patchbay_recipes_"


@dataclass(eq=False)
class Package:
    name: str
    root: Path  # the workspace
    files: Recipes
    users: int = 0


_packages: dict[str, Package] = {}  # by name
_newest: dict[Path, Package] = {}  # by workspace
_numbers = itertools.count(1)
_lock = threading.RLock()  # re-entrant, as the garbage collector may end a `using` at any time


@contextmanager
def using(root: Path) -> Iterator[Package]:
    """The package of the current recipes. An older one is forgotten when its last user is done."""
    files = recipes.of(root)
    with _lock:
        package = old = _newest.get(root)
        if package is None or package.files != files:
            package = _newest[root] = _create(root, files)
        package.users += 1
        if old:
            _forget_if_unused(old)
    try:
        yield package
    finally:
        with _lock:
            package.users -= 1
            _forget_if_unused(package)


def _create(root: Path, files: Recipes) -> Package:
    package = Package(f"{PREFIX}{next(_numbers)}", root, files)
    _packages[package.name] = package
    sys.modules[package.name] = module = types.ModuleType(package.name)
    module.__path__ = [str(root / recipes.FOLDER)]
    return package


def _forget_if_unused(package: Package) -> None:
    if not package.users and _newest[package.root] is not package:
        _packages.pop(package.name, None)
        for name in list(sys.modules):
            if name.partition(".")[0] == package.name:
                sys.modules.pop(name, None)


class _FromMemory(importlib.machinery.SourceFileLoader):
    """Compiles the copy that was read. It keeps no bytecode, which would litter the workspace."""

    def __init__(self, fullname: str, path: Path, file: RecipeFile) -> None:
        super().__init__(fullname, str(path))
        self._file = file

    def get_code(self, fullname: str) -> types.CodeType:
        if self._file.error:
            raise ImportError(f"{self.path} cannot be read: {self._file.error}")
        return compile(self._file.content, self.path, "exec", dont_inherit=True)


class _Finder(importlib.abc.MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Any = None, target: Any = None
    ) -> importlib.machinery.ModuleSpec | None:
        name, *below = fullname.split(".")
        if (package := _packages.get(name)) is None:
            return None
        place = "/".join([recipes.FOLDER, *below])
        for file in f"{place}.py", f"{place}/__init__.py":
            if file in package.files:
                loader = _FromMemory(fullname, package.root / file, package.files[file])
                return importlib.util.spec_from_file_location(fullname, loader.path, loader=loader)
        if any(file.startswith(f"{place}/") for file in package.files):  # with no __init__.py
            spec = importlib.machinery.ModuleSpec(fullname, None, is_package=True)
            spec.submodule_search_locations = [str(package.root / place)]
            return spec
        return None


sys.meta_path.insert(0, _Finder())
