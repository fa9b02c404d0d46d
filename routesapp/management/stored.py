"""The base of commands that need the database."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from routesapp.bus import sql


def _make_data_folder() -> None:
    """A folder that was there may be open to all, and SQLite would make a file that is too."""
    settings.PATCHBAY_DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):  # never opened: closing it would drop SQLite's locks
        Path(connection.settings_dict["NAME"]).touch(mode=0o600, exist_ok=False)


@contextmanager
def alone(name: str) -> Iterator[None]:
    """Wait for every other process that uses this database to leave the step of this name."""
    if settings.PATCHBAY_CLUSTER:
        sql.query("SELECT pg_advisory_lock(%s)", [sql.lock_key(name)])
        try:
            yield
        finally:
            sql.query("SELECT pg_advisory_unlock(%s)", [sql.lock_key(name)])
    else:
        _make_data_folder()
        with FileLock(settings.PATCHBAY_DATA / f"{name}.lock"):
            yield


def prepare_database() -> None:
    """Create or upgrade the database, one process at a time."""
    with alone("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def open_database(*, migrate: bool = True) -> None:
    """Leave the database ready for a command, or refuse in one line."""
    try:
        if migrate:
            prepare_database()
        else:
            if not settings.PATCHBAY_CLUSTER:
                _make_data_folder()
            connection.ensure_connection()
    except (OSError, DatabaseError) as error:
        why = " ".join(str(error).split())
        raise CommandError(f"cannot open the database: {why}") from error


def check_folder(*, needs_workspace: bool = False) -> None:
    """In the wrong folder, a new database would take an event or a key that no server sees."""
    stored = settings.PATCHBAY_CLUSTER or settings.PATCHBAY_DATA.exists()
    if (needs_workspace or not stored) and not settings.PATCHBAY_WORKSPACE.is_dir():
        raise CommandError(
            f"there is no workspace at {settings.PATCHBAY_WORKSPACE}; "
            "run `patchbay init`, or set PATCHBAY_WORKSPACE"
        )


class StoredCommand(BaseCommand):
    """Works beside a running server, or on the stored state without one."""

    requires_system_checks: list[str] = []  # a broken file stops no command but `check`
    needs_workspace = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        check_folder(needs_workspace=self.needs_workspace)
        open_database()
        return super().execute(*args, **options)
