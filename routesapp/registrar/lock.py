"""The workspace lock: one writer of files and their rows at a time.

It lives with the database and not in the workspace, which may be read-only, or on a network
volume whose locks do not reach other machines. Take it inside a transaction, and once that has
committed write nothing more until it is released: SQLite's own write lock always comes first.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.db import Error, OperationalError, connection, connections
from filelock import FileLock, Timeout

from routesapp.config.errors import DiskError

PATIENCE = 20  # seconds; less than others wait for SQLite, whose lock is held meanwhile
_ADVISORY_KEY = int.from_bytes(b"wiring")
_BUSY = f"another edit has held the workspace for {PATIENCE} s; try again"


class _Holder:
    def __init__(self) -> None:
        self.depth = 0
        self.release = ExitStack()


_thread = threading.local()


@contextmanager
def workspace_lock() -> Iterator[None]:
    """Re-entrant within a thread, and its holds may end in any order."""
    holder = vars(_thread).setdefault("holder", _Holder())
    if not holder.depth:
        lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
        holder.release.enter_context(lock())
    holder.depth += 1
    try:
        yield
    finally:
        holder.depth -= 1
        if not holder.depth:
            holder.release.close()


@contextmanager
def _file_lock() -> Iterator[None]:
    lock = FileLock(settings.PATCHBAY_DATA / "workspace.lock", thread_local=False)
    try:
        lock.acquire(timeout=PATIENCE, poll_interval=0.002)
    except Timeout:
        raise DiskError(_BUSY) from None
    except OSError as error:
        raise DiskError(f"cannot take the workspace lock: {error}") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Hold PostgreSQL's lock on a separate connection, to outlast the caller's transaction."""
    own = connections.create_connection(connection.alias)
    own.inc_thread_sharing()
    try:
        own.set_autocommit(False)
        with own.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = '{PATIENCE}s'")
            try:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_KEY])
            except OperationalError as error:
                raise DiskError(_BUSY) from error
        yield
    finally:
        with suppress(Error):  # a connection that has failed has let go already
            own.rollback()
        own.close()
