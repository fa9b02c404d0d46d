"""`init`: a workspace to start from."""

import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize


class Command(BaseCommand):
    help = "Writes the example workspace, overwriting nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", metavar="DIR", nargs="?", type=Path, help="default: PATCHBAY_WORKSPACE"
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        folder = (folder or settings.PATCHBAY_WORKSPACE).absolute()
        example = settings.PATCHBAY_EXAMPLE_WORKSPACE
        names = [file.relative_to(example) for file in example.rglob("*") if file.is_file()]
        try:
            written = [_copy(example / n, folder / n) for n in sorted(names) if _belongs(n)]
        except OSError as error:
            raise CommandError(f"cannot write {error.filename}: {error.strerror}") from None
        kept = f", and kept {written.count(False)} that were there" if not all(written) else ""
        self.stdout.write(f"Wrote {sum(written)} file{pluralize(sum(written))} to {folder}{kept}.")
        elsewhere = folder != settings.PATCHBAY_WORKSPACE
        variable = f"PATCHBAY_WORKSPACE={shlex.quote(str(folder))} " if elsewhere else ""
        self.stdout.write(f"Next: {variable}patchbay serve")


def _belongs(name: Path) -> bool:
    """Installers leave bytecode beside the recipes, and a server leaves hidden files."""
    return not any(part.startswith((".", "__pycache__")) for part in name.parts)


def _copy(source: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        return False
    return True
