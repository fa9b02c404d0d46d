"""The private folders that programs run in.

<data>/programs/<agent>/<name>/
    lock          held while a program uses the folder; it holds the last execution's id
    payload.json  PATCHBAY_PAYLOAD_FILE
    ready         exists once `setup` has succeeded
    session       the id of an ACP agent's session
    cost          what that session has cost so far, in dollars
    work/         where the program runs, unless its agent has a `cwd`
"""

import asyncio
import fcntl
import hashlib
import os
import re
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

LOCK_POLL = 0.05  # seconds


def name_for(words: str, *identity: str) -> str:
    """A safe folder name: some of the words, for people, and a hash that keeps it distinct."""
    digest = hashlib.sha256(ascii([words, *identity]).encode()).hexdigest()[:24]
    readable = re.sub(r"[^A-Za-z0-9]+", "-", words[:200]).strip("-")[:60]
    return f"{readable}-{digest}".lstrip("-")


class Folder:
    """A folder whose lock is open. A program inherits the lock, and so holds it past a crash."""

    def __init__(self, path: Path) -> None:
        self.path, self.work = path, path / "work"
        self.payload, self.ready = path / "payload.json", path / "ready"
        self.session, self.cost = path / "session", path / "cost"
        self.lock = os.open(path / "lock", os.O_RDWR | os.O_CREAT, 0o600)

    @classmethod
    def create(cls, path: Path) -> Self:
        for level in path.parent.parent, path.parent, path:
            level.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(path)

    @classmethod
    async def take(cls, path: Path, waiting: Callable[[], None]) -> Self:
        """Make the folder if need be, and wait until no other program uses it."""
        while True:
            with suppress(FileNotFoundError):  # retention has just removed it
                if (folder := cls.create(path)).try_lock():
                    return folder
                folder.close()
                waiting()
            await asyncio.sleep(LOCK_POLL)

    def try_lock(self) -> bool:
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return os.path.samestat(os.fstat(self.lock), os.stat(self.path / "lock"))
        except (BlockingIOError, FileNotFoundError):
            return False

    def unlock(self) -> None:
        """Let others in, although a program that has the lock is still running."""
        fcntl.flock(self.lock, fcntl.LOCK_UN)

    def close(self) -> None:
        os.close(self.lock)

    @property
    def last_execution(self) -> str:
        return os.pread(self.lock, 100, 0).decode(errors="replace")

    @property
    def last_session(self) -> str | None:
        return self.session.read_text() if self.session.exists() else None

    def enter(self, execution_id: str, payload_json: str) -> None:
        """Record who uses the folder, and give it that execution's payload."""
        os.ftruncate(self.lock, os.pwrite(self.lock, execution_id.encode(), 0))
        self.payload.unlink(missing_ok=True)
        self.payload.touch(0o600)
        self.payload.write_text(payload_json, "ascii")

    def empty_work(self) -> None:
        """Start again from nothing, as `setup` may have been cut half way."""
        self.session.unlink(missing_ok=True)
        remove(self.work)
        self.work.mkdir(0o700)


def last_executions(root: Path) -> Iterator[tuple[Path, str]]:
    """Each folder, with the id of the execution that last used it."""
    for lock in root.glob("*/*/lock"):
        with suppress(FileNotFoundError):
            yield lock.parent, lock.read_text("ascii", "replace")


def remove_if_unused(path: Path, last_execution: str) -> None:
    """Remove a folder, unless a program is in it or another execution has used it since."""
    with suppress(FileNotFoundError), closing(Folder(path)) as folder:
        if folder.try_lock() and folder.last_execution == last_execution:
            folder.ready.unlink(missing_ok=True)
            for part in path.iterdir():
                if part.name != "lock":
                    remove(part)
            (path / "lock").unlink()  # last, so that a removal which is cut is tried again
            with suppress(OSError):  # an execution is already taking it anew
                path.rmdir()


def remove(path: Path) -> None:
    """Remove a tree with any read-only folders in it, such as Go's. No link is followed."""
    if path.is_symlink() or not path.is_dir():
        return path.unlink(missing_ok=True)
    path.chmod(stat.S_IRWXU)
    for parent, names, _ in os.walk(path):
        for name in names:
            if not (inner := Path(parent, name)).is_symlink():
                inner.chmod(stat.S_IRWXU)
    return shutil.rmtree(path)
