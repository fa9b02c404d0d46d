"""Patchbay as users run it: `serve`, with a key, every guard, and synchronous=FULL."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tests.bench import targets
from tests.bench.rig import Load
from tests.support.server import KEY, Server

SINK = f"http://127.0.0.1:{Load.sink_port}/"
INTAKE = "/api/events"
HEADERS = {"X-API-Key": KEY}


def wire(server: Server, routes: int, **agent: Any) -> None:
    """One route matches the rig's events, as one rule of Node-RED's does."""
    server.agent("sink", kind="http", url=SINK, **agent)
    server.route("bench", "bench.event")
    for number in range(1, routes):
        server.route(f"other-{number}", f"other.{number}.event")


@contextmanager
def running(routes: int = 1, **agent: Any) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), fresh=True)
        wire(server, routes, **agent)
        try:
            yield server.start()
        finally:
            server.kill()


def target(server: Server) -> targets.Target:
    return targets.Target(server.url + INTAKE, (server.process.pid,))


def resident_mb(server: Server, field: str = "VmRSS") -> float:
    return targets.resident_mb(server.process.pid, field)


def database(server: Server) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(server.data / "patchbay.sqlite3"))


def fill(server: Server, executions: int) -> None:
    """Copy a real execution, its event and its outcome, as if from the last 20 days."""
    server.stop()
    with database(server) as stored, stored:
        stored.execute("PRAGMA cache_size = -1000000")
        began, step = time.time() - 20 * 86400, 20 * 86400 / executions
        at = f"{began} + n * {step}"
        event, outcome, run = (f"printf('%013x%s', ({at}) * 1e6, '{c * 13}')" for c in "abc")
        chain = {"correlation_id": event}
        arrival = {"received_at": at, "seq": "NULL", **chain}
        for table, template, changes in (
            ("event", "topic = 'bench.event'", {"id": event, **arrival}),
            ("event", "hop = 1", {"id": outcome, "parent_id": run, "origin_id": event, **arrival}),
            (
                "execution",
                "status = 'done'",
                {"id": run, "event_id": event, **chain}
                | dict.fromkeys(("created_at", "started_at", "finished_at", "run_at"), at),
            ),
        ):
            table = f"routesapp_{table}"
            columns = [row[1] for row in stored.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changes.get(column, f'"{column}"') for column in columns)
            stored.execute(
                f"WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers"
                f" WHERE n + 1 < {executions}) INSERT INTO {table} SELECT {values}"
                f" FROM (SELECT * FROM {table} WHERE {template} LIMIT 1) CROSS JOIN numbers"
            )
    server.start()
