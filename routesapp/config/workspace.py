"""From a folder to a snapshot. Needs no Django and no database."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from routesapp.config import lint
from routesapp.config.agents import Skill
from routesapp.config.files import File, Recall, Scanner, digest
from routesapp.config.kinds import AGENT, CHANNELS, KINDS, POLICY, ROUTE, SOURCE, FileKind
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Problem, Snapshot

Cards = Mapping[str, tuple[Skill, ...]]


@dataclass(frozen=True, eq=False)
class Reading:
    """A snapshot, and the files behind it."""

    snapshot: Snapshot
    live: lint.Live = field(default_factory=dict)  # by kind and name, the file that counts
    problems: tuple[Problem, ...] = ()  # the snapshot's, less those of this process's environment
    reachable: bool = True  # if not, the rest is what was last seen


def load(root: Path) -> Snapshot:
    """Read a workspace once, with no last good versions and no look at the environment."""
    return Loader(root).read({}).snapshot


class Loader:
    """Reads one workspace again and again. Not thread-safe."""

    def __init__(
        self, root: Path, recall: Recall = lambda *_: None, environ: Mapping[str, str] | None = None
    ) -> None:
        self.root = root
        self._scanner = Scanner(root, recall)
        self._environ = environ
        self._inputs: object = None
        self._last = Reading(Snapshot(root, policy=None))

    def read(self, cards: Cards) -> Reading:
        """The workspace now: the very same object as before if nothing has changed."""
        try:
            files, misnamed = self._scanner.scan(), lint.misnamed(self.root)
        except OSError as error:
            return self._unreachable(error)
        recipes = {path.stem for path in (self.root / "recipes").glob("*.py")}
        if (files, misnamed, recipes, cards) != self._inputs:
            self._last = self._assemble(files.values(), misnamed, recipes, cards)
            self._inputs = files, misnamed, recipes, cards
        return self._last

    def _assemble(
        self, files: Iterable[File], misnamed: list[Problem], recipes: set[str], cards: Cards
    ) -> Reading:
        ordered = sorted(files, key=lambda file: file.path)
        live, problems = _settle_names(ordered)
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
        )
        problems += [*misnamed, *lint.warnings(snapshot, live, recipes)]
        unset = [] if self._environ is None else lint.unset_variables(live, self._environ)
        snapshot = replace(snapshot, problems=_errors_first([*problems, *unset]))
        return Reading(snapshot, live, _errors_first(problems))

    def _unreachable(self, error: OSError) -> Reading:
        message = f"cannot read the workspace folder {error.filename}: {error.strerror}"
        if self._last.snapshot.hash:
            message += "; what was last read stays live"
        if message != self._inputs:
            problems = (Problem(".", None, message), *self._last.problems)
            snapshot = replace(self._last.snapshot, problems=problems)
            self._last = replace(self._last, snapshot=snapshot, reachable=False)
            self._inputs = message
        return self._last


def _settle_names(files: list[File]) -> tuple[lint.Live, list[Problem]]:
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
