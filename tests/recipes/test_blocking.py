"""Recipes that block their loop."""

import asyncio
import threading

import pytest

from routesapp.executions import controls
from routesapp.registrar import live
from routesapp.reports import health, roster
from routesapp.running import movable_loop, recipe_loops
from tests.support.waiting import until

RECIPE = """
    import asyncio, time
    from tests.recipes.test_blocking import blocking, released

    async def run(ctx):
        if ctx.request.content == "spin":
            blocking.set()
            while True: time.sleep(0.01)
        if ctx.request.content == "wait":
            blocking.set()
            released.wait()
            await ctx.emit("too.late", {})
        if ctx.request.content == "step":
            await ctx.step("wait", released.wait)
        if ctx.request.content == "call":
            ctx.runtime.wake(child := ctx.runtime.spawn(ctx.runtime.root, "remote"))
            return (await ctx.runtime.wait(child)).text
        return "fine"
"""

blocking, released = threading.Event(), threading.Event()


@pytest.fixture(autouse=True)
def quickly(bay, monkeypatch):
    monkeypatch.setattr(recipe_loops, "BLOCKED", 0.1)
    bay.route("r", "t", agent="r")
    blocking.clear()
    released.clear()
    yield
    released.set()


def stuck():
    """Why the roster says that the agent is stuck, if it does."""
    [row] = [row for row in roster.roster(live.current()) if row["name"] == "r"]
    return row["downReason"] if row["health"] == "stuck" else ""


def threads():
    return [thread for thread in threading.enumerate() if thread.name == "r"]


def start(bay, content):
    return bay.expect(event_id=bay.publish("t", {"content": content}).id)[0]


def test_an_endless_loop_ends_at_max_wall_ms_and_its_thread_is_stopped(bay, caplog):
    bay.recipe("r", RECIPE, budget={"maxWallMs": 500})
    spun = bay.run("t", {"content": "spin"})
    assert (spun.status, spun.reason) == ("incomplete", "maxWallMs")
    assert bay.run("t").text == "fine"
    assert f"Execution {spun.id} got its thread stuck at recipes/r.py:8" in caplog.text
    until(lambda: "has been stopped" in stuck())


def test_an_interrupt_frees_the_agent_and_the_stuck_thread_is_reported(bay, monkeypatch):
    monkeypatch.setattr(recipe_loops, "LONG_BLOCKED", 0.1)
    bay.recipe("r", RECIPE)
    culprit = start(bay, "wait")
    assert blocking.wait(30)
    behind = start(bay, "")
    until(lambda: "holding up" in stuck())
    controls.interrupt(culprit, by="ada")
    assert bay.expect(id=behind.id, status="done")
    until(lambda: "still stuck" in stuck())
    [warning] = health.warnings()
    assert "a recipe of r" in warning and not health.problems()

    released.set()
    until(lambda: "has been stopped" in stuck())
    assert bay.run("t").text == "fine"
    assert bay.executions(id=culprit.id)[0].status == "interrupted"
    monkeypatch.setattr("routesapp.running.stuck.REMEMBERED", 0)
    until(lambda: not (stuck() or health.warnings()))


def test_a_call_in_flight_on_the_same_loop_is_not_failed_timed_out_or_repeated(bay, sink):
    async def answer(body):
        await asyncio.to_thread(released.wait)
        return {"text": "answered"}

    sink.answer = answer
    bay.agent("remote", kind="http", url=sink.url)
    bay.recipe("r", RECIPE, budget={"maxWallMs": 2500})
    bystander = start(bay, "call")
    until(lambda: sink.calls)
    assert bay.run("t", {"content": "wait"}).reason == "maxWallMs"
    released.set()
    [ended] = bay.expect(id=bystander.id, finished_at__isnull=False)
    assert (ended.status, ended.text, len(sink.calls)) == ("done", "answered", 1)


def test_a_spawned_recipe_that_blocks_ends_alone(bay):
    bay.recipe("child", RECIPE, budget={"maxWallMs": 200})
    parent = """
        async def run(ctx):
            child = ctx.runtime.spawn(ctx.runtime.root, "child")
            ctx.runtime.wake(child, "spin")
            return (await ctx.runtime.wait(child)).limit
    """
    bay.recipe("r", parent)
    ended = bay.run("t")
    assert (ended.status, ended.text) == ("done", "maxWallMs")


def test_steps_that_never_return_do_not_use_up_the_threads(bay, monkeypatch):
    monkeypatch.setattr(movable_loop, "STEP_THREADS", 2)
    monkeypatch.setattr(movable_loop, "CUT_STEPS", 1)
    bay.recipe("r", RECIPE, budget={"maxWallMs": 300})
    for _ in range(2):
        assert bay.run("t", {"content": "step"}).reason == "maxWallMs"
    bay.recipe("r", "async def run(ctx):\n    return await ctx.step('s', lambda: 'stepped')")
    assert bay.run("t").text == "stepped"


def test_a_removed_agent_gives_up_its_thread(bay):
    before = set(threads())
    bay.recipe("r", RECIPE)
    bay.run("t")
    [thread] = set(threads()) - before
    (bay.root / "agents.d/r.yaml").unlink()
    until(lambda: not thread.is_alive())
