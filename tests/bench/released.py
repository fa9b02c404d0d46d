"""Patchbay 0.1, from this repository's history, on the same libraries."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.bench import patchbay
from tests.bench.targets import HOME, Target
from tests.support.server import PROJECT, Server

COMMIT = "0c2e838"
FOLDER = HOME / COMMIT


def install() -> str | None:
    """Gives the reason why it cannot run here, if there is one."""
    if not FOLDER.exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=PROJECT, capture_output=True)
        if archive.returncode:
            return f"this clone lacks commit {COMMIT}"
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(FOLDER, filter="data")
    return None


class _Released(Server):
    def spawn(self, *arguments, **streams):
        command = [sys.executable, FOLDER / "manage.py", *map(str, arguments)]
        return subprocess.Popen(command, env=self.env, **streams)


@contextmanager
def running() -> Iterator[Target]:
    with tempfile.TemporaryDirectory() as folder:
        server = _Released(Path(folder))
        patchbay.wire(server, routes=1)
        try:
            yield patchbay.target(server.start())
        finally:
            server.kill()
