"""What only the cluster engine can get wrong, on a node in this process."""

import asyncio
import threading

import psycopg
import pytest
from django.db import connection
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import JobManager

from routesapp.bus import sql
from routesapp.bus.writer import writer
from routesapp.models import AgentState, Event
from routesapp.routing import router
from routesapp.running.engines.cluster import kept
from routesapp.server.cluster.election import KEY
from tests.support.loopback import hang
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t")


@pytest.fixture
def rival():
    """Another node's connection."""
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as rival:
        yield rival


@pytest.fixture
def none_kept(monkeypatch):
    monkeypatch.setattr(kept, "MOST", 0)


def jobs(status):
    return sql.query("SELECT id FROM procrastinate_jobs WHERE status = %s", [status])


def test_finished_jobs_leave_no_rows(bay):
    for _ in range(50):
        bay.publish("t")
    bay.expect(50, status="done")
    until(lambda: not sql.query("SELECT id FROM procrastinate_jobs"))
    assert sql.query("SELECT count(*) FROM procrastinate_events") == [(0,)]


@pytest.mark.usefixtures("none_kept")
def test_a_job_whose_fetch_was_committed_but_never_answered_still_runs(bay, sink, monkeypatch):
    fetch, lost = JobManager.fetch_job, []

    async def lose_the_first(*args):
        job = await fetch(*args)
        if job and not lost:
            lost.append(job)
            raise ConnectorException
        return job

    monkeypatch.setattr(JobManager, "fetch_job", lose_the_first)
    assert bay.run("t").status == "done"
    assert (len(lost), len(sink.calls)) == (1, 1)


@pytest.mark.usefixtures("none_kept")
def test_a_job_deferred_just_before_an_edit_runs_on_the_new_workspace(bay, sink, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(JobManager, "fetch_job", lambda *args: asyncio.sleep(0))
        bay.publish("t")
        until(lambda: jobs("todo"))
        bay.agent("quinn", kind="http", url=f"{sink.url}/moved")
    bay.expect(status="done")
    assert [call.path for call in sink.calls] == ["/run/moved"]


def test_a_few_plain_calls_are_kept_and_the_rest_are_shared_out(bay, sink, monkeypatch):
    monkeypatch.setattr(kept, "MOST", 2)
    sink.answer = hang
    for count in (1, 2, 3):
        bay.publish("t")
        until(lambda count=count: sink.in_flight == count)
    queues = sql.query("SELECT queue_name = %s FROM procrastinate_jobs ORDER BY id", [kept.QUEUE])
    assert queues == [(True,), (True,), (False,)]


def test_a_kept_job_whose_commit_was_never_answered_still_runs(bay, sink, monkeypatch):
    lost = []
    with monkeypatch.context() as patch:
        patch.setattr(kept.KeptJobs, "_hand_over", lambda *args: lost.append(args))
        bay.publish("t")
        until(lambda: lost)
    bay.expect(status="done")
    assert len(sink.calls) == 1


def test_a_worker_taken_for_dead_hangs_up_and_comes_back(bay, sink):
    sink.answer = hang
    bay.publish("t")
    until(lambda: sink.in_flight)
    sink.answer = lambda body: {"text": "again"}
    sql.query("DELETE FROM procrastinate_workers")
    assert bay.expect(status="done")[0].text == "again"
    until(lambda: not sink.in_flight)


def test_a_node_that_has_lost_the_lock_routes_nothing_before_it_notices(bay, rival):
    def lose_the_lock():
        connection.close()
        rival.execute("SELECT pg_advisory_lock(%s)", [KEY])

    async def write_on():
        react = writer.before_commit
        with pytest.raises(Exception, match="closed"):
            await writer.run(lambda: (lose_the_lock(), sql.query("SELECT 1")))
        await asyncio.to_thread(bay.publish, "t")
        await writer.run(react)

    bay.thread.run(write_on())
    assert Event.objects.get(topic="t").routed_with is None
    rival.close()
    bay.expect(status="done")


def test_a_group_that_deadlocks_with_another_node_is_written_again(bay, rival):
    AgentState.objects.bulk_create([AgentState(name="a"), AgentState(name="b")])
    take = "UPDATE routesapp_agentstate SET paused_by = %s WHERE name = %s"
    rival.execute("SET deadlock_timeout = '1 min'; BEGIN")
    rival.execute(take, ["rival", "b"])
    finish = threading.Thread(target=rival.execute, args=[f"{take}; COMMIT", ["rival", "a"]])
    runs = []

    def take_both():
        runs.append(connection.connection)
        sql.query(take, ["writer", "a"])
        if len(runs) == 1:
            finish.start()
        sql.query(take, ["writer", "b"])

    async def write():
        await writer.run(take_both)

    bay.thread.run(write())
    finish.join()
    assert runs == [runs[0]] * 2  # on the same connection, so it is still the elected node
    assert [state.paused_by for state in AgentState.objects.all()] == ["writer"] * 2


def test_bitmap_scans_are_off_for_routing_and_on_for_the_next_group(bay, monkeypatch):
    def setting():
        return sql.query("SHOW enable_bitmapscan")[0][0]

    async def in_the_writer():
        return await writer.run(setting)

    seen, unrouted = [], router.unrouted
    monkeypatch.setattr(router, "unrouted", lambda: seen.append(setting()) or unrouted())
    bay.run("t")
    assert (seen[-1], bay.thread.run(in_the_writer())) == ("off", "on")
