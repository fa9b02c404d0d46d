"""`init`: a workspace to start from."""

import json
import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from routesapp.config.kinds import KINDS
from routesapp.management.commands import schema


class Command(BaseCommand):
    help = "Writes the example workspace and schemas for editors, overwriting nothing."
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
            files = {n: _schema_line(n) + (example / n).read_bytes() for n in names if _belongs(n)}
            files |= _for_editors()
            written = [_create(folder / name, files[name]) for name in sorted(files)]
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


def _schema_line(name: Path) -> bytes:
    """The comment that tells an editor a YAML file's schema. A copy of the file keeps it."""
    for kind in KINDS:
        if name.parts[0].startswith(kind.folder or f"{kind.noun}.yaml"):
            address = f"{'../' if kind.folder else './'}{schema.FOLDER}/{schema.file_name(kind)}"
            return f"# yaml-language-server: $schema={address}\n".encode()
    return b""


def _for_editors() -> dict[Path, bytes]:
    """The schemas, and settings that make VS Code use them for files without that comment."""
    paths = {kind: Path(schema.FOLDER, schema.file_name(kind)) for kind in KINDS}
    patterns = {
        f"./{path}": [
            f"{kind.folder}/*.{end}" if kind.folder else f"{kind.noun}.{end}"
            for end in ("yaml", "yml")
        ]
        for kind, path in paths.items()
    }
    texts = {path: schema.text_of(kind) for kind, path in paths.items()}
    texts[Path(".vscode/settings.json")] = json.dumps({"yaml.schemas": patterns}, indent=2) + "\n"
    return {path: text.encode() for path, text in texts.items()}


def _create(target: Path, content: bytes) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
