"""Sleeps that park, `maxAge`, and a clock that is wrong for a moment."""

import pytest
from aiohttp import web

from routesapp.executions import controls
from routesapp.models import Execution, Wait
from routesapp.reports import shapes
from tests.support.recipes import recipe
from tests.support.waiting import until


def waits_for(execution):
    return [wait["kind"] for wait in shapes.executions([execution])[0]["waitsFor"]]


def test_a_long_sleep_holds_no_task_and_ends_on_time_through_a_restart(bay):
    recipe(bay, "await ctx.sleep(3600)\nreturn 'awake'", maxAge=3)
    for _ in range(40):  # more than the default concurrency
        bay.publish("lead")
    sleepers = bay.expect(40, status="running", parked_for="time")
    assert waits_for(sleepers[0]) == ["time"]
    assert sleepers[0].detail.startswith("It sleeps until 20")
    until(lambda: not bay.node.runner._runs)

    bay.restart()
    bay.advance(3000)
    assert {(x.status, x.claim) for x in bay.executions()} == {("running", 2)}
    bay.advance(600)
    assert {x.text for x in bay.expect(40, status="done")} == {"awake"}
    assert not Wait.objects.exists()


def test_a_sleep_keeps_its_slot_where_the_file_sets_concurrency(bay):
    recipe(bay, "await ctx.sleep(100)", concurrency=1)
    bay.publish("lead")
    [first] = bay.expect(parked_for="time")
    bay.publish("lead")
    bay.advance(50)
    assert [x.status for x in bay.executions()] == ["running", "queued"]
    bay.advance(50)
    [second] = bay.expect(id__gt=first.id, parked_for="time")
    assert Execution.objects.get(id=first.id).finished_at <= second.started_at


def test_a_parked_sleep_can_be_interrupted(bay):
    recipe(bay, "await ctx.sleep(100)")
    bay.publish("lead")
    [sleeper] = bay.expect(parked_for="time")
    controls.interrupt(sleeper, by="ada")
    bay.advance(200)
    assert [(x.status, waits_for(x)) for x in bay.executions()] == [("interrupted", [])]


def test_max_age_spares_work_that_has_started(bay):
    recipe(bay, "await ctx.sleep(20)\nreturn 'awake'", maxAge=3)
    bay.publish("lead")
    [sleeper] = bay.expect(status="running")
    until(lambda: waits_for(sleeper) == ["time"])
    bay.stop()
    bay.advance(30)
    bay.start()
    assert bay.expect(finished_at__isnull=False)[0].text == "awake"


@pytest.mark.parametrize("restart", [False, True])
def test_what_was_queued_while_the_clock_was_ahead_runs_once_it_is_corrected(bay, sink, restart):
    bay.policy(debounce={"burst": 100}, cooldowns={"work": 100})
    for name in ("quinn", "busy"):
        bay.agent(name, kind="http", url=f"{sink.url}/{name}")
        bay.route(name, name, agent=name)
    bay.route("burst", "burst", "burst", agent="quinn")
    recipe(bay, "await ctx.sleep(100)")
    sink.answer = lambda body: web.Response(status=429, headers={"Retry-After": "100"})
    controls.pause("quinn", by="ada")

    bay.advance(3600)
    for topic in ("quinn", "busy", "burst", "lead"):
        bay.publish(topic, subject="s")
    bay.expect(agent="busy", status="queued", attempts=1)
    bay.expect(parked_for="time")
    if restart:
        bay.stop()
    bay.advance(-3600)
    if restart:
        bay.start()

    sink.answer = lambda body: {"text": "ok"}
    controls.resume("quinn")
    assert [x.route for x in bay.expect(status="done")] == ["quinn"]
    bay.advance(101)
    bay.expect(3, status="done")
    assert bay.run("quinn", subject="s").status == "done"
    bay.expect(agent="lead", parked_for="time", claim=4)
    bay.advance(101)
    bay.expect(agent="lead", status="done")


@pytest.mark.parametrize("restart", [False, True])
def test_a_clock_that_is_behind_for_a_moment_ends_nothing_early(bay, sink, restart):
    bay.policy(debounce={"burst": 600}, cooldowns={"work": 600})
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("quinn", "quinn", agent="quinn")
    bay.route("burst", "burst", "burst", agent="quinn")
    recipe(bay, "return str((await ctx.ask('Go?', 600)).expired)")
    controls.pause("quinn", by="ada")
    for topic in ("quinn", "burst", "lead"):
        bay.publish(topic, subject="s")
    bay.expect(parked_for="person")

    if restart:
        bay.stop()
    bay.advance(-2 * 86400)
    if restart:
        bay.start()
    bay.expect(3, queued_at__lt=bay.now() + 3600)
    bay.advance(2 * 86400)
    bay.expect(3, queued_at__gt=bay.now() - 3600)

    controls.resume("quinn")
    assert [x.route for x in bay.expect(finished_at__isnull=False)] == ["quinn"]
    assert bay.run("quinn", subject="s").reason == "cooldown"
    bay.advance(601)
    assert sorted(x.text for x in bay.expect(3, status="done")) == ["True", "ok", "ok"]


def test_a_quota_that_was_used_while_the_clock_was_ahead_frees(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url, quota={"executions": 1, "window": 60})
    bay.route("quinn", "quinn", agent="quinn")
    bay.advance(3600)
    assert [bay.run("quinn").status for _ in range(2)] == ["done", "dropped"]
    bay.advance(-3600)
    assert bay.run("quinn").status == "done"
