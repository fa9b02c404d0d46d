"""The workspace's files as last seen. A rescan reads only those whose stat has changed."""

import hashlib
import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from routesapp.config import documents, reading
from routesapp.config.errors import Invalid, KeyPath
from routesapp.config.kinds import KINDS, FileKind, stem
from routesapp.config.snapshot import Problem

Recall = Callable[[FileKind, str], str | None]  # a file's last good text, from before a restart


class Version(NamedTuple):
    """A valid text of a file."""

    text: str
    spec: Any
    parsed: reading.Parsed


@dataclass(frozen=True, eq=False)
class File:
    kind: FileKind
    path: str  # relative to the workspace
    stem: str
    hash: str  # of what is on disk, valid or not
    good: Version | None  # what is on disk or, if that has errors, the last version without
    errors: tuple[Problem, ...] = ()
    content: bytes = b""  # what is on disk

    def error(self, key: KeyPath, message: str) -> Problem:
        return Problem(self.path, self.good.parsed.line(key) if self.good else 1, message)

    def warning(self, key: KeyPath, message: str) -> Problem:
        return replace(self.error(key, message), level="warning")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def content_of(path: Path | str) -> bytes:
    """A file's bytes, stopping just past the limit."""
    with open(path, "rb") as stream:
        return stream.read(min(os.fstat(stream.fileno()).st_size, reading.MAX_BYTES) + 1)


class Scanner:
    def __init__(self, root: Path, recall: Recall) -> None:
        self._root = root
        self._recall = recall
        self.in_use: Mapping[str, File] = {}  # where a broken file finds its last good version
        self._files: dict[str, File] = {}
        self._stats: dict[str, tuple[int, ...] | None] = {}

    def scan(self) -> dict[str, File]:
        """Every file by path; an unchanged one is the same object. Raises OSError if a folder
        cannot be listed."""
        files, stats = {}, {}
        now = time.time_ns()
        for kind in KINDS:
            prefix = kind.folder and f"{kind.folder}/"
            for name, entry in self._entries(kind):
                path = prefix + entry.name
                stats[path] = stat = settled_stat(entry, now)
                if stat and stat == self._stats.get(path):
                    files[path] = self._files[path]
                elif file := self._read(kind, path, name, entry):
                    files[path] = file
                    if not file.hash:
                        stats[path] = None  # unreadable, which may pass without a change of stat
                else:
                    del stats[path]
        os.stat(self._root)  # a workspace that went away meanwhile is not an empty one
        self._files, self._stats = files, stats
        return files

    def _entries(self, kind: FileKind) -> list[tuple[str, os.DirEntry[str]]]:
        folder = self._root / kind.folder
        if kind.folder and not os.path.lexists(folder):
            return []  # git removes a folder with its last file
        with os.scandir(folder) as entries:
            named = [(stem(entry.name), entry) for entry in entries]
        if not kind.folder:
            return [(name, entry) for name, entry in named if name == kind.noun]
        # A subfolder is listed too, so that it is reported and its files are not lost in silence.
        return [
            (name or entry.name, entry)
            for name, entry in named
            if name or (entry.name[0] != "." and entry.is_dir(follow_symlinks=False))
        ]

    def _read(self, kind: FileKind, path: str, name: str, entry: os.DirEntry[str]) -> File | None:
        shown = path if path.isprintable() else ascii(path)[1:-1]
        file = File(kind, shown, name, "", None)
        if entry.is_dir(follow_symlinks=False) and kind.folder:
            message = (
                "files in a subfolder are not read; move them up, or hide it with a leading dot"
            )
            return self._broken(path, file, Problem(shown, 1, message, "warning"))
        try:
            if not entry.is_file():
                raise OSError(0, "it is not a file, or a link to one")
            content = content_of(entry.path)
        except OSError as error:
            if not os.path.lexists(entry.path):
                return None
            return self._broken(path, file, Problem(shown, 1, f"cannot be read: {error.strerror}"))
        content_hash = digest(content)
        for known in (self.in_use.get(path), self._files.get(path)):
            if known and known.hash == content_hash:
                return known
        file = replace(file, hash=content_hash, content=content)
        try:
            return replace(file, good=_version(file, reading.decode(content)))
        except Invalid as error:
            problems = [Problem(shown, flaw.line, str(flaw)) for flaw in error.flaws]
            return self._broken(path, file, *problems)

    def _broken(self, path: str, file: File, *errors: Problem) -> File:
        for known in (self.in_use.get(path), self._files.get(path)):
            if known and (known.hash, known.errors) == (file.hash, errors):
                return known
        if known := self.in_use.get(path):
            return replace(file, good=known.good, errors=errors)
        text = self._recall(file.kind, file.path)
        try:
            return replace(file, good=None if text is None else _version(file, text), errors=errors)
        except Invalid:  # it was good under an older release's schema
            return replace(file, errors=errors)


def _version(file: File, text: str) -> Version:
    return Version(text, *documents.read(file.kind, text, file.stem))


def settled_stat(entry: os.DirEntry[str], now: int) -> tuple[int, ...] | None:
    """What changes when a file does. None while the file is so new that a second write could
    fall in the same tick of its file system's clock, and so go unnoticed."""
    try:
        stat = entry.stat()
    except OSError:
        return None
    tick = 50_000_000 if stat.st_ctime_ns % 10**9 else 2 * 10**9
    if abs(now - stat.st_ctime_ns) < tick:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
