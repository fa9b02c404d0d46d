"""A cluster on one machine: how fast it is, and which process the time goes to."""

import os
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.bench.measures import Rows, events_per_second
from tests.bench.patchbay import wire
from tests.support.cluster import Cluster, Services, missing_programs

EVENTS = 5000


def cluster() -> Rows:
    if why := missing_programs():
        yield "The cluster is left out", why
        return
    for workers in (1, 2):
        rate, cores = _measure(workers)
        name = f"one serve and {workers} worker{'s' * (workers > 1)}"
        yield f"Events/s, {name}", f"{rate:,.0f}"
        for process, share in cores.items():
            yield f"  Cores used by {process}", f"{share:.2f}"
        yield "  Cores used in all", f"{sum(cores.values()):.2f} of {len(os.sched_getaffinity(0))}"


def _measure(workers: int) -> tuple[float, dict[str, float]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Services(durable=True) as services,
        Cluster(services, Path(folder), fresh=True) as nodes,
    ):
        wire(nodes, routes=1)
        processes = {"the elected worker": nodes.worker().start()}  # alone, so it is elected
        if workers > 1:
            processes["the other worker"] = nodes.worker().start()
        front = nodes.serve().start()
        processes |= {"serve": front, "PostgreSQL": services.postgres, "Redis": services.redis}
        pids = {name: started.process.pid for name, started in processes.items()}

        began, before = time.perf_counter(), _cpu_seconds(pids)
        rate = events_per_second(front, EVENTS)
        took, after = time.perf_counter() - began, _cpu_seconds(pids)
    return rate, {name: (after[name] - before[name]) / took for name in after}


def _cpu_seconds(pids: dict[str, int]) -> dict[str, float]:
    """With each process's children, running or ended: PostgreSQL has one for each connection."""
    ticks: Counter[int] = Counter()
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:  # it has just ended
            continue
        for pid in (stat.parent.name, fields[1]):  # itself, and its parent
            ticks[int(pid)] += sum(map(int, fields[11:15]))
    used = {name: ticks[pid] / os.sysconf("SC_CLK_TCK") for name, pid in pids.items()}
    return used | {"the rig": time.process_time()}
