"""From a folder to a snapshot. Needs no Django and no database."""

import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from routesapp.config import lint, recipe_checks
from routesapp.config.agents import Skill
from routesapp.config.files import File, Recall, Scanner, digest
from routesapp.config.kinds import AGENT, CHANNELS, KINDS, POLICY, ROUTE, SOURCE, FileKind
from routesapp.config.misnamed import find_misnamed
from routesapp.config.policy import Policy
from routesapp.config.recipes import RecipeFile, Recipes, RecipeScanner
from routesapp.config.settling import Registered, Settler, git_is_writing
from routesapp.config.snapshot import Problem, Snapshot

Cards = Mapping[str, tuple[Skill, ...]]
AllFiles = dict[str, File | RecipeFile]  # by path


@dataclass(frozen=True, eq=False)
class Reading:
    """A snapshot, and the files behind it."""

    snapshot: Snapshot
    live: lint.Live = field(default_factory=dict)  # by kind and name, the file that counts
    problems: tuple[Problem, ...] = ()  # the snapshot's, less those of this process's environment
    reachable: bool = True  # if not, the rest is what was last seen


class _Assembled(NamedTuple):
    inputs: object  # all that the reading was made from, to tell when it can be used again
    reading: Reading


def load(root: Path) -> Snapshot:
    """Read a workspace once, with no last good versions and no look at the environment."""
    return Loader(root).read({}).snapshot


class Loader:
    """Reads one workspace again and again. Not thread-safe, except for `recipes_differ`."""

    def __init__(
        self,
        root: Path,
        recall: Recall = lambda *_: None,
        environ: Mapping[str, str] | None = None,
        quiet: float = 0.0,
        registered: Registered = lambda _: (),
    ) -> None:
        """`quiet` and `registered` are for the Settler. With no `quiet`, no change waits."""
        self.root = root
        self.recipes: Recipes = {}
        self._scanner = Scanner(root, recall)
        self._recipe_scanner = RecipeScanner(root)
        self._settler: Settler[File | RecipeFile] = Settler(quiet, registered)
        self._quiet = quiet
        self._environ = environ
        self._last = self._tried = _Assembled(None, Reading(Snapshot(root, policy=None)))

    @property
    def unsettled(self) -> bool:
        """Whether a change is waiting to take effect, so that `read` should be called again."""
        return self._last.reading.reachable and self._settler.unsettled

    def recipes_differ(self) -> bool:
        """Whether the recipes on disk are other than those in use."""
        return self._last.reading.reachable and self._recipe_scanner.scan() != self.recipes

    def read(self, cards: Cards) -> Reading:
        """The workspace now: the very same object as before if nothing has changed."""
        writing = self._git_is_writing()
        try:
            recipes = self._recipe_scanner.scan()
            seen: AllFiles = {**recipes, **self._scanner.scan()}
            misnamed = find_misnamed(self.root)
        except OSError as error:
            return self._unreachable(error)
        if self._last.reading.snapshot.hash:
            in_doubt = partial(self._brings_problems, seen, misnamed, cards)
            self._settler.take(seen, writing or self._git_is_writing(), in_doubt)
        else:
            self._settler.start(seen, self._age(seen))
        self._scanner.in_use, self.recipes = _apart(self._settler.in_use)
        self._last = self._assembled(self._settler.in_use, misnamed, cards)
        if not self._settler.unsettled:
            self._tried = self._last
        return self._last.reading

    def _git_is_writing(self) -> bool:
        return bool(self._quiet) and git_is_writing(self.root)

    def _age(self, seen: AllFiles) -> float:
        """The seconds since a file was last written, added or removed."""
        newest = 0.0
        for path in {*seen, *map(os.path.dirname, seen), "", *(kind.folder for kind in KINDS)}:
            with suppress(OSError):
                newest = max(newest, os.stat(os.path.join(self.root, path)).st_ctime)
        return abs(time.time() - newest)

    def _brings_problems(self, seen: AllFiles, misnamed: list[Problem], cards: Cards) -> bool:
        """A new problem, such as a route to an unknown agent, may be mended by the next file."""
        known = {(problem.file, problem.message) for problem in self._last.reading.problems}
        self._tried = self._assembled(seen, misnamed, cards)
        return any((p.file, p.message) not in known for p in self._tried.reading.problems)

    def _assembled(self, all_files: AllFiles, misnamed: list[Problem], cards: Cards) -> _Assembled:
        files, recipes = _apart(all_files)
        inputs = files, misnamed, recipes, cards, lint.missing_programs(self.root, files.values())
        for known in (self._last, self._tried):
            if known.inputs == inputs:
                return known
        return _Assembled(inputs, self._assemble(files.values(), misnamed, recipes, cards))

    def _assemble(
        self, files: Iterable[File], misnamed: list[Problem], recipes: Recipes, cards: Cards
    ) -> Reading:
        ordered = sorted(files, key=lambda file: file.path)
        live, problems = _resolve_names(ordered)
        snapshot = Snapshot(
            root=self.root,
            hash=digest("\n".join(f"{file.path} {file.hash}" for file in ordered).encode())[:16],
            loaded_at=time.time(),
            routes=_specs(live[ROUTE]),
            agents=_specs(live[AGENT]),
            sources=_specs(live[SOURCE]),
            channels=tuple(c for spec in _specs(live[CHANNELS]).values() for c in spec.channels),
            policy=_specs(live[POLICY]).get(POLICY.noun)
            or (None if any(file.kind is POLICY for file in ordered) else Policy()),
            cards=cards,
            recipe_hashes={path: recipe.hash for path, recipe in recipes.items()},
        )
        problems += [*misnamed, *lint.warnings(snapshot, live, recipes)]
        problems += recipe_checks.problems(snapshot, live[AGENT], recipes)
        unset = [] if self._environ is None else lint.unset_variables(live, self._environ)
        snapshot = replace(snapshot, problems=_errors_first([*problems, *unset]))
        return Reading(snapshot, live, _errors_first(problems))

    def _unreachable(self, error: OSError) -> Reading:
        message = f"cannot read the workspace folder {error.filename}: {error.strerror}"
        last = self._last.reading
        if last.snapshot.hash:
            message += "; what was last read stays live"
        if message != self._last.inputs:
            snapshot = replace(
                last.snapshot, problems=(Problem(".", None, message), *last.problems)
            )
            self._last = _Assembled(message, replace(last, snapshot=snapshot, reachable=False))
        return self._last.reading


def _apart(files: AllFiles) -> tuple[dict[str, File], dict[str, RecipeFile]]:
    return (
        {path: file for path, file in files.items() if isinstance(file, File)},
        {path: file for path, file in files.items() if isinstance(file, RecipeFile)},
    )


def _resolve_names(files: list[File]) -> tuple[lint.Live, list[Problem]]:
    """Of files that give one name, the one named after it wins, and otherwise the first."""
    live: dict[FileKind, dict[str, File]] = {kind: {} for kind in KINDS}
    problems = [problem for file in files for problem in file.errors]
    named = [(getattr(f.good.spec, "name", f.stem), f, f.good) for f in files if f.good]
    for name, file, good in sorted(named, key=lambda entry: (entry[0], entry[0] != entry[1].stem)):
        winner = live[file.kind].setdefault(name, file)
        if winner is not file:
            message = f'"{name}" is already defined by {winner.path}, so this file is ignored'
            problems.append(Problem(file.path, good.parsed.line(("name",)), message))
    return live, problems


def _specs(files: Mapping[str, File]) -> dict[str, Any]:
    return {name: file.good.spec for name, file in files.items() if file.good}


def _errors_first(problems: list[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda p: (p.level, p.file, p.line or 0)))
