"""`schema`: JSON Schemas of the workspace's files, for editors."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from routesapp.config import json_schemas
from routesapp.config.kinds import KINDS, FileKind

FOLDER = "schemas"  # in a workspace


class Command(BaseCommand):
    help = "Writes a JSON Schema for each kind of workspace file, for editors."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = f"where to write them; default: {FOLDER}/ in the workspace"
        parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, help=where)

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        folder = (folder or settings.PATCHBAY_WORKSPACE / FOLDER).absolute()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for kind in KINDS:
                (folder / file_name(kind)).write_text(text_of(kind))
        except OSError as error:
            raise CommandError(f"cannot write {error.filename}: {error.strerror}") from None
        self.stdout.write(f"Wrote {len(KINDS)} schemas to {folder}.")


def file_name(kind: FileKind) -> str:
    return f"{kind.noun}.schema.json"


def text_of(kind: FileKind) -> str:
    return json.dumps(json_schemas.of_file(kind), indent=2) + "\n"
