import os
import subprocess
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection

from routesapp.management.stored import StoredCommand


class Command(StoredCommand):
    help = "Writes a consistent copy of the database to FILE, also while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def execute(self, *args: Any, **options: Any) -> str | None:
        database = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite" and not Path(database).exists():
            raise CommandError(f"there is no database at {database}; is PATCHBAY_DATA set?")
        return super().execute(*args, **options)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists, and a backup overwrites nothing")
        copy = _copy_sqlite if connection.vendor == "sqlite" else _dump_postgresql
        try:
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
                draft = Path(folder, "draft")
                draft.touch(mode=0o600)
                copy(draft)
                with draft.open("rb") as written:
                    os.fsync(written.fileno())
                draft.rename(file)
        except (OSError, DatabaseError) as error:
            why = getattr(error, "strerror", None) or error
            raise CommandError(f"cannot write {file}: {why}") from error
        self.stdout.write(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")


def _copy_sqlite(draft: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])


def _dump_postgresql(draft: Path) -> None:
    (_, *address), secrets = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, []
    )
    command = ["pg_dump", "--format=custom", f"--file={draft}", *address]
    dump = subprocess.run(command, env=os.environ | (secrets or {}), capture_output=True, text=True)
    if dump.returncode:
        raise CommandError(dump.stderr.strip())
