"""Follows the processes that a killed node had started, until they are gone."""

import time
from contextlib import suppress
from pathlib import Path

LINGERING = 20.0  # seconds for which a process may outlive the node that started it


class Orphans:
    def __init__(self):
        self._due = {}  # when each must be gone, by its pid and the time at which it started

    def adopt_from(self, pid):
        """Call just before the kill, while they are still that process's descendants."""
        parents = _living()
        family = [pid]
        for member in family:
            for process, parent in parents.items():
                if parent == member:
                    family.append(process[0])
                    self._due[process] = time.monotonic() + LINGERING

    def alive(self):
        self._due = {process: self._due[process] for process in self._due.keys() & _living().keys()}
        return [pid for pid, _ in self._due]

    def overdue(self):
        self.alive()
        return [pid for (pid, _), due in self._due.items() if due < time.monotonic()]


def _living():
    """Each process's parent, by its pid and the time at which it started."""
    found = {}
    for folder in Path("/proc").iterdir():
        with suppress(OSError, ValueError):  # it is no process, or has just exited
            pid = int(folder.name)
            state, parent, *rest = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            if state != b"Z":
                found[pid, rest[17]] = int(parent)
    return found
