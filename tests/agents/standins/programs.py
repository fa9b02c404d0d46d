"""Stand-ins for the kinds that are a program, which tests drive as they do the servers."""

import json
import os
import sys
from pathlib import Path

PROGRAM = Path(__file__).with_name("program.py")


class Program:
    """program.py as a `command` or an `acp` agent. It reports to files in a folder."""

    def __init__(self, kind, folder):
        self.kind, self.folder = kind, folder
        folder.mkdir(exist_ok=True)

    def agent(self, *flags):
        arguments = ["-I", "-S", str(PROGRAM), self.kind, str(self.folder), *flags]
        return {"kind": self.kind, "command": sys.executable, "args": arguments}

    @property
    def heard(self):
        """For each prompt: its text, and the process, folder, session and variables that got it."""
        return [json.loads(line) for line in self._lines("heard")]

    @property
    def held(self):
        return len(self._lines("held"))

    def release(self):
        (self.folder / "released").touch()

    @property
    def alive(self):
        """Every process that has this folder on its command line: the program and its offspring."""
        return [int(pid) for pid in os.listdir("/proc") if self._is_ours(pid)]

    def _is_ours(self, pid):
        try:
            words = Path("/proc", pid, "cmdline").read_bytes().split(b"\0")
        except OSError:
            return False
        return pid.isdigit() and bytes(self.folder) in words

    def _lines(self, name):
        file = self.folder / name
        return file.read_text().split("\n")[:-1] if file.exists() else []
