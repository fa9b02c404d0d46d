"""`make drill`: three nodes under load, through the faults that a cluster promises to survive.

Exits with 1 if an acknowledged event was lost or abandoned, an execution has no result or more
than one, or a node's work waited over 30 s. The nodes' logs then follow on standard error.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.bench.rig import Load, Result, measure
from tests.support.cluster import Cluster, Feed, Node, Services, missing_programs
from tests.support.loopback import free_port
from tests.support.server import KEY
from tests.support.waiting import until

RATE = 100  # events a second
ANSWER_AFTER = 1.0  # seconds, so that every node has calls in flight at every fault
OUTAGE = 5.0
PROMISED = 30.0


class Drill:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.sink_port = free_port()
        cluster.agent(
            "sink", kind="http", url=f"http://127.0.0.1:{self.sink_port}/", concurrency=400
        )
        cluster.route("drill", "bench.event")
        self.first = cluster.worker().start()  # alone, so it is the elected one
        self.front, self.other = cluster.serve(), cluster.worker()
        cluster.start(self.front, self.other)
        self.slowest = 0.0

    def run(self) -> None:
        results = [
            self.under_load(self.kill, 25),
            self.under_load(self.pause, 25),
            self.under_load(self.restart_redis, 12),
            self.under_load(self.restart_postgresql, 18),
        ]
        stored, once = self.count_results()
        print(f"{stored} events stored, {once} with one execution and one recorded result")
        assert all(r.acknowledged for r in results), "a round had no event acknowledged"
        assert not any(r.lost or r.abandoned for r in results), "work was lost or abandoned"
        assert once == stored, "an event has other than one execution with one result"
        assert self.slowest <= PROMISED, f"a takeover took over {PROMISED:g} s"

    def under_load(self, fault: Callable[[], None], seconds: int) -> Result:
        load = Load(
            f"{self.front.url}/api/events",
            events=RATE * seconds,
            rate=RATE,
            headers={"X-API-Key": KEY},
            sink_port=self.sink_port,
            sink_delay=ANSWER_AFTER,
            drain=2 * PROMISED,
        )
        with ThreadPoolExecutor(1) as thread:
            loading = thread.submit(asyncio.run, measure(load))
            time.sleep(3)
            fault()
            result = loading.result()
        print(
            f"  {result.sent} sent, {result.acknowledged} acknowledged, {result.lost} lost,"
            f" {result.abandoned} abandoned, {result.duplicates} calls repeated",
            flush=True,
        )
        return result

    def kill(self) -> None:
        self.first.kill()
        self._take_over("kill -9 of the elected node", self.first, was_elected=True)
        self.first.start()

    def pause(self) -> None:
        elected = self.cluster.elected() is self.other
        self.other.pause()
        self._take_over(f"SIGSTOP of another node{', now elected' * elected}", self.other, elected)
        self.other.resume()

    def restart_redis(self) -> None:
        with Feed(self.front, "drill.probe") as feed:
            self.cluster.services.redis.stop()
            time.sleep(OUTAGE)
            self.cluster.services.redis.start()
            print(f"Redis away for {OUTAGE:g} s")
            _time("the live feed is back", time.monotonic(), lambda: self._intake() and feed.frames)

    def restart_postgresql(self) -> None:
        self.cluster.services.postgres.stop()
        print(f"PostgreSQL away for {OUTAGE:g} s")
        _time("intake answers 503", time.monotonic(), lambda: self._intake() == 503)
        time.sleep(OUTAGE)
        self.cluster.services.postgres.start()
        began, running = time.monotonic(), self._running()
        _time("intake answers 202", began, lambda: self._intake() == 202)
        self._time_work(began, running)

    def _take_over(self, fault: str, node: Node, was_elected: bool) -> None:
        began, running = time.monotonic(), self._running()
        print(fault)
        if was_elected:
            _time("another node is elected", began, partial(self.cluster.elected, besides=node))
        self._time_work(began, running)

    def _time_work(self, began: float, running: set[str]) -> None:
        def done() -> bool:
            select = "SELECT id FROM routesapp_execution WHERE id = ANY(%s) AND status <> 'done'"
            time.sleep(0.1)
            return not self.cluster.query(select, [list(running)])

        took = _time(f"the {len(running)} executions in flight are done", began, done)
        self.slowest = max(self.slowest, took)

    def _running(self) -> set[str]:
        select = "SELECT id FROM routesapp_execution WHERE status = 'running'"
        return {id_ for (id_,) in self.cluster.query(select)}

    def _intake(self) -> int:
        return self.front.request("POST", "/api/events", {"topic": "drill.probe"}).status

    def count_results(self) -> tuple[int, int]:
        """How many events were stored, and how many have one execution with one result."""
        unfinished = "SELECT id FROM routesapp_execution WHERE finished_at IS NULL"
        until(lambda: not self.cluster.query(unfinished), 60, self.cluster.logs)
        [counts] = self.cluster.query(
            "SELECT count(*), count(*) FILTER (WHERE results = 1 AND executions = 1) FROM ("
            " SELECT count(DISTINCT x.id) AS executions, count(outcome.id) AS results"
            " FROM routesapp_event e LEFT JOIN routesapp_execution x ON x.event_id = e.id"
            " LEFT JOIN routesapp_event outcome ON outcome.parent_id = x.id"
            " WHERE e.topic = 'bench.event' GROUP BY e.id) AS each_event"
        )
        return counts


def _time(what: str, began: float, condition: Callable[[], object]) -> float:
    until(condition, timeout=2 * PROMISED)
    took = time.monotonic() - began
    print(f"  {what:<44} {took:5.1f} s", flush=True)
    return took


def main() -> None:
    if why := missing_programs():
        sys.exit(why)
    with (
        tempfile.TemporaryDirectory() as folder,
        Services(durable=True) as services,
        Cluster(services, Path(folder), fresh=True) as cluster,
    ):
        try:
            Drill(cluster).run()
        except AssertionError as error:
            sys.exit(f"{cluster.logs()}\nThe drill failed: {error}")
    print("The drill passed.")


if __name__ == "__main__":
    main()
