"""Nodes and services that die, hang and come back."""

import asyncio
import signal
import threading

import psycopg
import pytest

from routesapp.bus import sql
from routesapp.running.engines.cluster import engine
from tests.agents.standins.programs import Program
from tests.support.cluster import Feed
from tests.support.loopback import hang
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def wired(cluster, sink):
    cluster.agent("quinn", kind="http", url=sink.url)
    cluster.route("r", "t")


def held_back(released, text):
    async def answer(body):
        while not released.is_set():
            await asyncio.sleep(0.02)
        return {"text": text}

    return answer


def successor(cluster):
    """A node that, once elected, soon takes a silent one for dead."""
    node = cluster.serve()
    node.constants = {f"{engine.__name__}.SILENCE": 4, f"{engine.__name__}.SETTLE": 0}
    return node.start()


def outcomes(cluster):
    return cluster.query("SELECT parent_id FROM routesapp_event WHERE topic LIKE 'agent.outcome.%'")


def test_a_dead_node_s_place_and_work_are_taken_over(cluster, sink):
    first = cluster.serve().start()
    sink.answer = hang
    first.publish("t")
    until(lambda: sink.in_flight)
    second = successor(cluster)
    sink.answer = lambda body: {"text": "ok"}

    first.kill()
    [done] = second.expect(status="done", timeout=30)
    assert cluster.elected() is second
    assert len({call.headers["Idempotency-Key"] for call in sink.calls}) == 1
    assert outcomes(cluster) == [(done["id"],)]


def test_a_node_that_is_finishing_its_calls_keeps_its_heartbeat(cluster, sink):
    node = cluster.serve()
    node.constants["routesapp.server.node.DRAIN"] = 60
    sink.answer = hang
    node.start().publish("t")
    until(lambda: sink.in_flight)
    node.process.terminate()
    until(lambda: not cluster.query("SELECT pid FROM pg_locks WHERE locktype = 'advisory'"))
    [(resigned,)] = cluster.query("SELECT now()")
    later = "SELECT id FROM procrastinate_workers WHERE last_heartbeat > %s + interval '1 s'"
    until(lambda: cluster.query(later, [resigned]))


def test_a_node_paused_in_mid_transaction_is_replaced_and_records_no_second_result(cluster, sink):
    first = cluster.serve().start()
    released = threading.Event()
    sink.answer = held_back(released, "stale")
    first.publish("t")
    until(lambda: sink.in_flight)
    second = successor(cluster)
    sink.answer = lambda body: {"text": "fresh"}

    with psycopg.connect(cluster.services.postgres.url(cluster.database)) as obstacle:
        obstacle.execute("SELECT pg_advisory_xact_lock(%s)", [sql.lock_key("ledgers")])
        second.publish("t")  # the first node's routing pass now waits, half done
        until(lambda: cluster.query("SELECT pid FROM pg_locks WHERE NOT granted"))
        first.pause()
    released.set()
    second.expect(2, status="done", timeout=30)
    assert cluster.elected(besides=first) is second

    first.resume()
    until(lambda: "no longer the elected one" in first.log)
    first.publish("t")
    assert [x["text"] for x in first.expect(3, status="done")] == ["fresh"] * 3
    assert first.stop() == 0
    assert len(outcomes(cluster)) == len(second.expect(3)) == 3


def test_a_node_told_to_stop_hands_over_at_once_and_finishes_its_calls(cluster, sink):
    first = cluster.serve().start()
    released = threading.Event()
    sink.answer = held_back(released, "finished")
    first.publish("t")
    until(lambda: sink.in_flight)
    worker = cluster.worker().start()

    first.process.send_signal(signal.SIGTERM)
    assert cluster.elected(besides=first) is worker
    released.set()
    assert first.process.wait(30) == 0
    assert cluster.query("SELECT text FROM routesapp_execution") == [("finished",)]
    assert len(sink.calls) == 1


def test_work_goes_on_without_redis_and_waits_for_postgresql(cluster, services, sink):
    cluster.worker().start()
    front = cluster.serve()
    front.constants["routesapp.api.subscription.RECHECK"] = 0.05  # so that one meets the outage
    front.start()

    with Feed(front, "ping") as feed:
        services.redis.stop()
        front.publish("t")
        front.expect(status="done")
        services.redis.start()
        until(lambda: front.publish("ping") and feed.frames, what=cluster.logs)

    released = threading.Event()
    sink.answer = held_back(released, "outlasted")
    front.publish("t")
    until(lambda: sink.in_flight)
    services.postgres.stop()
    released.set()
    assert front.request("POST", "/api/events", {"topic": "t"}).status == 503
    assert front.request("GET", "/api/executions").status == 503
    until(lambda: front.request("GET", "/health").status == 503)

    services.postgres.start()
    until(lambda: front.request("POST", "/api/events", {"topic": "t"}).status == 202)
    until(lambda: front.request("GET", "/api/executions").status == 200)
    assert len(front.expect(3, status="done")) == len(sink.calls) == 3
    until(lambda: front.request("GET", "/health").status == 200)
    until(lambda: not cluster.query("SELECT id FROM procrastinate_jobs"))


def test_a_program_dies_with_its_node_and_no_other_node_repeats_it(cluster, tmp_path):
    program = Program("acp", tmp_path / "program")
    cluster.agent("quinn", **program.agent())
    first = cluster.serve().start()
    first.publish("t", {"content": '[["ask", {"toolCallId": "1", "title": "Go"}], ["hold", null]]'})
    first.expect(status="pending")
    second = successor(cluster)

    first.kill()
    [cut] = second.expect(status="error", timeout=30)
    assert "its effect is unknown" in cut["text"]
    assert (program.alive, len(program.heard), cut["pending"]) == ([], 1, [])
