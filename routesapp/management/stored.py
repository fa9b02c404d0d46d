"""The base of commands that need the database."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def prepare_database() -> None:
    """Create or upgrade the database, one process at a time."""
    settings.PATCHBAY_DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.PATCHBAY_DATA / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


class StoredCommand(BaseCommand):
    """Works beside a running server, or on the stored state without one."""

    requires_system_checks: list[str] = []  # a broken file stops no command but `check`

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            prepare_database()
        except (OSError, OperationalError) as error:
            raise CommandError(f"cannot open the database: {error}") from error
        return super().execute(*args, **options)
