"""File writes that take effect when the transaction commits, and leave nothing if it does not.

All that can fail for lack of room or permission happens at once, on a hidden temporary file. The
commit only renames. Django has no rollback hook, but a rollback drops the commit callbacks, and
they hold the only reference to a staged write: so its finalizer is that hook.
"""

import errno
import itertools
import os
import secrets
import shutil
import threading
import weakref
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction

from routesapp.config.errors import DiskError
from routesapp.config.files import content_of
from routesapp.models.wiring import WIRING
from routesapp.registrar.lock import workspace_lock

_sequence = itertools.count()


class _Staged(threading.local):
    def __init__(self) -> None:
        self.by_file: dict[str, list[weakref.ref[Write]]] = {}


_staged = _Staged()


class Write:
    """The next content of one file, or None to remove it. It holds the workspace lock."""

    def __init__(self, file: str, content: bytes | None, replaces: str | None) -> None:
        self.file, self.content, self.replaces = file, content, replaces
        self.order = next(_sequence)
        self.path = _absolute(file)
        # An edit goes through a link and leaves it a link, as does a rename.
        source = _absolute(replaces or file)
        self.target = (
            source.resolve() if source.is_symlink() else self.path.parent.resolve() / self.path.name
        )
        self.temporary = self.target.with_name(f".{secrets.token_hex(8)}.tmp")
        with ExitStack() as cleanup:
            cleanup.enter_context(workspace_lock())
            cleanup.callback(_discard, self.temporary)
            self._prepare()
            self.finish = weakref.finalize(self, cleanup.pop_all().close)

    def _prepare(self) -> None:
        original = _absolute(self.replaces or self.file)
        if self.content is not None:
            self.target.parent.mkdir(exist_ok=True)
            with open(self.temporary, "xb") as stream:
                stream.write(self.content)
                stream.flush()
                os.fsync(stream.fileno())
        if original.exists():
            if not os.access(original if self.content else original.parent, os.W_OK):
                raise OSError(errno.EACCES, "it is read-only")
            if self.content is not None:
                shutil.copymode(original, self.temporary)

    def apply(self) -> None:
        if self.replaces:
            os.replace(_absolute(self.replaces), self.path)
        if self.content is None:
            self.path.unlink(missing_ok=True)
        else:
            os.replace(self.temporary, self.target)
        folder = os.open(self.target.parent if self.content else self.path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def stage(
    file: str, content: bytes | None, replaces: str | None, afterwards: Callable[[], object]
) -> None:
    """Write or remove a file at commit. `afterwards` runs once for the transaction, unlocked."""
    try:
        write = Write(file, content, replaces)
    except OSError as error:
        raise _disk_error(file, error) from error
    for touched in filter(None, (file, replaces)):
        _staged.by_file.setdefault(touched, []).append(weakref.ref(write))
    transaction.on_commit(partial(_commit, write, afterwards))


def pending() -> list[Write]:
    """The writes of this thread's open transaction, oldest first."""
    writes = {write for refs in _staged.by_file.values() for ref in refs if (write := ref())}
    return sorted(writes, key=lambda write: write.order)


def content(file: str) -> bytes | None:
    """What a file will hold if this thread's transaction commits. None is no file."""
    for ref in reversed(_staged.by_file.get(file, ())):
        if write := ref():
            return write.content if file == write.file else None
    try:
        return content_of(_absolute(file))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise DiskError(f"cannot read {file}: {error.strerror}") from error


def sweep() -> None:
    """Remove what a crash left staged. The caller holds the lock, so no write is under way."""
    for kind in WIRING:
        for path in _absolute(kind.folder).glob(f".{'[0-9a-f]' * 16}.tmp"):
            _discard(path)


def _commit(write: Write, afterwards: Callable[[], object]) -> None:
    """The first callback applies every write, so the mirror never sees half a transaction."""
    if not write.finish.alive:
        return
    writes, _staged.by_file = pending(), {}
    try:
        for write in writes:
            write.apply()
    except OSError as error:
        raise _disk_error(write.file, error) from error
    finally:
        for each in writes:
            each.finish()
        afterwards()


def _absolute(file: str) -> Path:
    return Path(settings.PATCHBAY_WORKSPACE) / file


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _disk_error(file: str, error: OSError) -> DiskError:
    return DiskError(f"cannot write {file}: {error.strerror}")
