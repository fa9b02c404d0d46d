"""A program under test: where its events go, and what its processes use."""

import os
import shutil
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tests.support.server import PROJECT

HOME = PROJECT / ".bench"  # where the programs that Patchbay is compared with are installed


@dataclass(frozen=True)
class Target:
    url: str
    pids: tuple[int, ...]

    def cpu_seconds(self) -> float:
        return sum(cpu_seconds(self.pids))

    def peak_mb(self) -> float:
        return sum(resident_mb(pid, "VmHWM") for pid in self.pids)


def cpu_seconds(pids: tuple[int, ...]) -> list[float]:
    """With each process's children, running or ended: PostgreSQL has one for each connection."""
    ticks: Counter[int] = Counter()
    for process in filter(str.isdigit, os.listdir("/proc")):
        try:
            fields = Path("/proc", process, "stat").read_text().rpartition(")")[2].split()
        except OSError:  # it has just ended
            continue
        for pid in (process, fields[1]):  # itself, and its parent
            ticks[int(pid)] += sum(map(int, fields[11:15]))
    return [ticks[pid] / os.sysconf("SC_CLK_TCK") for pid in pids]


def resident_mb(pid: int, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def wait_until_idle(target: Target) -> None:
    """Until it uses under a tenth of a core, so that what it does after a load is counted."""
    for _ in range(50):
        before = target.cpu_seconds()
        time.sleep(0.2)
        if target.cpu_seconds() - before <= 0.02:
            return


def npm_install(folder: Path, *packages: str) -> str | None:
    """Install once, running no package's script. Gives the reason if Node.js cannot run them."""
    if not shutil.which("node"):
        return "there is no `node` on PATH"
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    if int(version.lstrip("v").split(".")[0]) < 22:
        return f"it needs Node.js 22 or later, and PATH has {version.strip()}"
    if not (folder / "package.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        quietly = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
        subprocess.run(["npm", "install", *quietly, "--prefix", folder, *packages], check=True)
    return None
