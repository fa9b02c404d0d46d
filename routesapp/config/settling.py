"""Decides when a change on disk takes effect, so that a workspace in mid-change loses nothing.

git, rsync and editors leave a file missing, empty or half written for an instant, and change
several files one after another. So while any change looks unfinished, the files as they were stay
in use, and all the changes take effect together once the folder has been still for a while. A
change that looks whole takes effect at once.
"""

import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

QUIET = 1.0  # seconds for which a change that looks unfinished must stay, before it takes effect
LONGEST = 3  # times the quiet period: how long other files' changes can hold back a file's own


class OnDisk(Protocol):
    @property
    def hash(self) -> str: ...
    @property
    def content(self) -> bytes: ...


F = TypeVar("F", bound=OnDisk)
# Of these changes, as hashes by path, gives the paths of those that the registrar made.
Registered = Callable[[Mapping[str, str | None]], Collection[str]]


class _Change(NamedTuple):
    hash: str | None  # None: the file has gone
    since: float


class Settler(Generic[F]):
    def __init__(self, quiet: float, registered: Registered) -> None:
        """`quiet` is the seconds for which a change that looks unfinished must stay as it is."""
        self.in_use: dict[str, F] = {}
        self._quiet = quiet
        self._registered = registered
        self._waiting: dict[str, _Change] = {}
        self._starting_until = 0.0

    @property
    def unsettled(self) -> bool:
        """Whether another look could take more, even if the folder stays as it is."""
        return bool(self._waiting) or time.monotonic() < self._starting_until

    def start(self, seen: dict[str, F], age: float) -> None:
        """Take the first look as it is. If the folder changed only `age` seconds ago, that look
        may have missed something, so for a while whatever appears or grows is taken at once."""
        self.in_use = dict(seen)
        self._starting_until = time.monotonic() + self._quiet - age

    def take(self, seen: dict[str, F], writing: bool, in_doubt: Callable[[], bool]) -> None:
        """Bring `in_use` as far towards `seen` as is safe.

        `writing` says that a program is known to be at work on the folder. `in_doubt` looks for
        signs of an unfinished change beyond those of a single file.
        """
        now = time.monotonic()
        self._note_changes(seen, now)
        cut = {path for path in self._waiting if _looks_cut(self.in_use.get(path), seen.get(path))}
        ages = {path: now - change.since for path, change in self._waiting.items()}
        still = all(age >= self._quiet for age in ages.values())
        if not ages or (not writing and (still or not (cut or in_doubt()))):
            self.in_use, self._waiting = dict(seen), {}
            return
        starting = now < self._starting_until
        whole = self._registered({path: change.hash for path, change in self._waiting.items()})
        for path, age in ages.items():
            if path in whole or age >= LONGEST * self._quiet or (starting and path not in cut):
                self._take_one(path, seen.get(path))

    def _note_changes(self, seen: dict[str, F], now: float) -> None:
        waiting = {}
        for path in seen.keys() | self.in_use.keys():
            if (hash_ := _hash(seen.get(path))) != _hash(self.in_use.get(path)):
                known = self._waiting.get(path)
                waiting[path] = known if known and known.hash == hash_ else _Change(hash_, now)
        self._waiting = waiting

    def _take_one(self, path: str, file: F | None) -> None:
        del self._waiting[path]
        if file:
            self.in_use[path] = file
        else:
            del self.in_use[path]


def _hash(file: OnDisk | None) -> str | None:
    return file.hash if file else None


def _looks_cut(before: OnDisk | None, after: OnDisk | None) -> bool:
    """Whether a file has gone, has lost lines, or stops in the middle of one."""
    if after is None or not after.content.endswith(b"\n"):
        return True
    return before is not None and after.content.count(b"\n") < before.content.count(b"\n")


def git_is_writing(root: Path) -> bool:
    """git holds the lock on its index for as long as it changes the working tree."""
    for folder in (root, *root.parents):
        git = folder / ".git"
        try:
            if git.is_file():  # a linked working tree or a submodule: "gitdir: PATH"
                git = folder / git.read_text().partition(":")[2].strip()
            if git.is_dir():
                return (git / "index.lock").exists()
        except (OSError, ValueError):
            break
    return False
