import asyncio
from collections import Counter

import pytest
from asgiref.sync import sync_to_async

from routesapp.bus import publish
from routesapp.executions import controls
from routesapp.models import AgentState, Event, Execution
from routesapp.registrar import live
from routesapp.reports import roster
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def wired(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t.#", agent="quinn")


def ends(bay, **filters):
    bay.quiet()
    return Counter(x.reason or x.status for x in bay.executions(**filters))


def storm(count, **fields):
    publish.publish(*(publish.NewEvent("t.a", str(n), **fields) for n in range(count)))


def test_a_burst_runs_once_with_its_newest_event_through_a_restart(bay, sink):
    bay.policy(debounce={"work": 120})
    storm(10, subject="acme/site#1")
    bay.restart()
    for number in range(10, 30):
        bay.publish("t.a", number, subject="acme/site#1")
        bay.advance(5)
    bay.advance(100)
    assert not sink.calls
    bay.advance(20)
    assert ends(bay) == {"done": 1, "superseded": 29}
    assert [body["payload"] for body in sink.bodies] == [29]


def test_a_burst_that_never_goes_quiet_runs_after_ten_periods(bay, sink):
    bay.policy(debounce={"work": 100})
    for number in range(12):
        bay.publish("t.a", number, subject="s")
        bay.settle()
        assert not sink.calls
        bay.advance(90)
    bay.expect(status="done")
    assert [body["payload"] for body in sink.bodies] == [11]


def test_a_long_burst_is_no_loop_and_events_without_a_subject_are_not_debounced(bay, sink):
    bay.policy(debounce={"work": 100})
    storm(80, subject="s")
    assert bay.run("t.a", "alone").status == "done"
    bay.advance(101)
    assert ends(bay) == {"done": 2, "superseded": 79}


def test_a_quota_stops_a_storm_and_the_rest_can_be_retried(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"executions": 20})
    bay.agent("ava", kind="http", url=sink.url + "/ava")
    bay.route("other", "other", agent="ava")
    storm(500)
    assert bay.run("other").status == "done"
    assert ends(bay, agent="quinn") == {"done": 20, "quota": 480}
    assert sum(call.path == "/run" for call in sink.calls) == 20
    bay.restart()
    assert bay.run("t.a").detail == "quinn has used its 20 executions in 3600 s."

    bay.agent("quinn", kind="http", url=sink.url, quota={"executions": 481})
    bay.advance(3602)
    dropped = Execution.objects.filter(reason="quota")
    assert sum(controls.retry_all(dropped)) == 481
    assert ends(bay, routed_by="retry") == {"done": 481}
    assert sum(controls.retry_all(dropped)) == 0


def test_a_token_quota_also_stops_work_that_was_already_queued(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"tokens": 25}, concurrency=1)
    sink.answer = lambda body: {"text": "ok", "usage": {"totalTokens": 10}}
    storm(10)
    assert ends(bay) == {"done": 3, "quota": 7}
    assert roster.roster(live.current())[0]["used"]["tokens"] == 30
    assert sum(day["tokens"] for day in roster.spending(7) if day["route"] == "r") == 30


def test_an_agent_that_republishes_its_own_trigger_stops_at_its_quota(bay, sink):
    async def republish(body):
        await sync_to_async(bay.publish)("t.again")
        return {"text": "ok"}

    bay.agent("quinn", kind="http", url=sink.url, quota={"executions": 30})
    sink.answer = republish
    bay.publish("t.a")
    bay.expect(reason="quota")
    assert ends(bay) == {"done": 30, "quota": 1}


def test_an_outage_of_eight_hours_fails_nothing(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, concurrency=4, retries=0)
    sink.stop()
    sink.answer = lambda body: asyncio.sleep(0.001, {"text": "ok"})
    for _ in range(8):
        storm(125)
        until(AgentState.objects.exclude(down_since=None).exists)
        bay.advance(3600)
    bay.expect(1000, status="queued", attempts=0)
    [shown] = roster.roster(live.current())
    assert (shown["health"], shown["queued"]) == ("unreachable", 1000)
    assert shown["downReason"] == f"cannot connect to 127.0.0.1:{sink.port}: Connection refused"

    sink.start()
    bay.advance(31)
    bay.expect(1000, status="done", attempts=1)
    assert len(sink.calls) == 1000
    assert 1 < sink.peak <= 4


def test_a_backlog_drains_in_order(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, concurrency=1)
    sink.stop()
    storm(20)
    until(AgentState.objects.exclude(down_since=None).exists)
    sink.start()
    bay.advance(2)
    bay.quiet()
    assert [body["payload"] for body in sink.bodies] == list(range(20))


def test_paused_work_waits_through_a_restart_and_old_work_expires(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, maxAge=1000)
    controls.pause("quinn", by="ada")
    bay.publish("t.a", "old")
    bay.expect(status="queued")
    bay.advance(600)
    bay.publish("t.a", "new")
    bay.restart()
    bay.expect(2, status="queued")
    bay.advance(600)
    controls.resume("quinn")
    assert ends(bay) == {"expired": 1, "done": 1}
    assert [body["payload"] for body in sink.bodies] == ["new"]


def test_bulk_interrupt_ends_only_unfinished_work(bay):
    bay.run("t.a")
    controls.pause("quinn", by="ada")
    storm(450)
    bay.expect(450, status="queued")
    assert list(controls.interrupt_all(Execution.objects.all(), by="ada")) == [200, 200, 50]
    assert ends(bay) == {"done": 1, "interrupted": 450}
    assert not Event.objects.filter(topic__endswith="interrupted").exists()


def test_a_storm_of_drops_alerts_once_with_a_count(bay, sink):
    bay.policy(maxHops=0)
    bay.route("r", "t.#", agent="nobody")
    bay.route("alert", "dispatch.dropped.#", agent="quinn")
    bay.route("broken-alert", "dispatch.dropped.#", agent="nobody")
    bay.route("after-alert", "agent.outcome.quinn.#", agent="quinn")
    storm(500)
    bay.expect(500, route="r")
    bay.advance(3)
    bay.expect(route="after-alert", reason="hop_limit")
    storm(7)
    bay.expect(507, route="r")
    bay.advance(3)
    assert len(sink.calls) == 1
    for _ in range(3):
        bay.advance(61)
        bay.quiet()
    assert [body["payload"]["count"] for body in sink.bodies] == [500, 7]
    assert sink.bodies[0]["topic"] == "dispatch.dropped.target_unresolved"
    assert sink.bodies[0]["content"].startswith("500 executions were dropped for nobody")
