"""Warnings for files and folders that are not read, but look as if they were meant to be."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from routesapp.config.kinds import KINDS, stem
from routesapp.config.snapshot import Problem
from routesapp.config.wording import nearest, quoted

# What editors and browsers add to a name, and slips for `.yaml`. Backups and samples are not here.
_WRONG_ENDING = re.compile(
    r"(?P<name>[^.#~].*?)"
    r"(\.ya?ml(\.(txt|text|rtf|docx?|json)|[ .]+| ?\(\d+\)| copy)"
    r"|\.(yam|ymal|yalm|yamll|json|toml))",
    re.IGNORECASE,
)
_NO_ENDING = re.compile(r"(?P<name>(?!(readme|license|notes)$)[a-z][a-z0-9_-]*)")


def find_misnamed(root: Path) -> list[Problem]:
    return [
        Problem(shown, 1, f"this is not read; did you mean {quoted(meant)}?", "warning")
        for path, meant in (*_at_the_top(root), *_in_folders(root))
        for shown in [path if path.isprintable() else ascii(path)[1:-1]]
    ]


def _at_the_top(root: Path) -> Iterator[tuple[str, str]]:
    """A `policies.yaml` or a `routes` folder, where nothing has the name that it was meant to."""
    names = sorted(os.listdir(root))
    absent = {
        kind.folder.removesuffix(".d") or kind.noun: kind.folder or f"{kind.noun}.yaml"
        for kind in KINDS
        if not (kind.folder in names if kind.folder else kind.noun in map(stem, names))
    }
    for name in names:
        wrong = _WRONG_ENDING.fullmatch(name)
        word = wrong["name"] if wrong else stem(name) or name
        if word.isalpha() and (close := nearest(word, absent)):
            yield name, absent[close]


def _in_folders(root: Path) -> Iterator[tuple[str, str]]:
    """A `routes.d/x.yaml.txt`, an `x.ymal` or a bare `x`."""
    for folder in filter(None, (kind.folder for kind in KINDS)):
        with suppress(OSError):  # the scanner reports a folder that cannot be listed
            for name in sorted(name for name in os.listdir(root / folder) if not stem(name)):
                wrong = _WRONG_ENDING.fullmatch(name) or _NO_ENDING.fullmatch(name)
                meant = wrong and f"{wrong['name']}.yaml"
                if meant and stem(meant) and (root / folder / name).is_file():
                    yield f"{folder}/{name}", meant
