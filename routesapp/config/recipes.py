"""The Python files under recipes/, read into memory.

Recipes are imported from this copy and not from the disk, so that a file which is being
rewritten cannot fail a run.
"""

import ast
import gc
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from routesapp.config.files import digest, settled_stat

FOLDER = "recipes"


@dataclass(frozen=True)
class RecipeFile:
    hash: str
    content: bytes
    error: str | None = None  # why it could not be read

    @cached_property
    def parsed(self) -> ast.Module | SyntaxError:
        """Its syntax tree, or why Python could not import it. Compiling it runs none of it."""
        if self.error:
            return SyntaxError(f"cannot be read: {self.error}")
        try:
            compile(self.content, FOLDER, "exec", dont_inherit=True)
            return _parse(self.content)
        except SyntaxError as error:
            return SyntaxError(f"not valid Python: {error.msg}", (FOLDER, error.lineno, 0, None))
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(f"not valid Python: {str(error) or 'it is nested too deeply'}")

    @cached_property
    def agents_called(self) -> list[str]:
        """The names that it spells out for the verbs `run` and `spawn`."""
        names = []
        for node in ast.walk(self.parsed) if isinstance(self.parsed, ast.Module) else ():
            match node:
                case ast.Call(ast.Attribute(attr="run"), [ast.Constant(str(name)), *_]):
                    names.append(name)
                case ast.Call(ast.Attribute(attr="spawn"), [_, ast.Constant(str(name)), *_]):
                    names.append(name)
        return names


def _parse(content: bytes) -> ast.Module:
    """Before Python 3.11.8, `ast.parse` raises SystemError if another thread parses meanwhile.

    Only a garbage collection lets another thread in, so there is none until the tree is built.
    """
    gc.disable()
    try:
        return ast.parse(content, FOLDER)
    finally:
        gc.enable()


Recipes = Mapping[str, RecipeFile]  # by path in the workspace, such as "recipes/triage.py"

in_use: dict[Path, Recipes] = {}  # by workspace folder; `registrar.live` keeps it up to date


def of(root: Path) -> Recipes:
    """The recipes that this process runs on or, if it follows no workspace, those on disk."""
    followed = in_use.get(root)
    return RecipeScanner(root).scan() if followed is None else followed


class RecipeScanner:
    """Reads only the files whose stat has changed. Any thread may scan."""

    def __init__(self, root: Path) -> None:
        self._folder = str(root / FOLDER)
        self._known: Mapping[str, tuple[object, RecipeFile]] = {}

    def scan(self) -> dict[str, RecipeFile]:
        before, found, now = self._known, {}, time.time_ns()
        for path, entry in _python_files(self._folder, FOLDER, ()):
            stat = settled_stat(entry, now)
            known_stat, file = before.get(path, (None, None))
            if not (file and stat and stat == known_stat):
                file = _read(entry.path)
            if file:
                found[path] = None if file.error else stat, file
        self._known = found
        return {path: file for path, (_, file) in found.items()}


def _read(path: str) -> RecipeFile | None:
    try:
        content = Path(path).read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        return RecipeFile("", b"", error.strerror)
    return RecipeFile(digest(content), content)


def _python_files(
    folder: str, path: str, above: tuple[object, ...]
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each file that could be imported. A link to a folder that it lies in is passed over."""
    try:
        stat = os.stat(folder)
        if (identity := (stat.st_dev, stat.st_ino)) in above:
            return
        entries = list(os.scandir(folder))
    except OSError:
        return
    for entry in entries:
        with suppress(OSError):  # a link that leads to itself
            if entry.name.endswith(".py") and entry.name[0] not in ".#~" and entry.is_file():
                yield f"{path}/{entry.name}", entry
            elif entry.name.isidentifier() and entry.is_dir():
                yield from _python_files(entry.path, f"{path}/{entry.name}", (*above, identity))
