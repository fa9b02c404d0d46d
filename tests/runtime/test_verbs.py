import asyncio
import subprocess
import sys
import time

import pytest

from routesapp.runtime import Answer, Budget, Result, StepError, VerbError
from routesapp.runtime.gates import Gate
from routesapp.runtime.handle import INBOX_SIZE
from routesapp.runtime.rehearsal import Rehearsal
from tests.runtime.stage import call, now, passes, play, slow, start

ASKER = {"asker": lambda prompt: Result("pending", "sure?") if prompt == "go" else prompt}


def test_the_runtime_imports_no_django():
    code = "import sys, routesapp.runtime.rehearsal; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_ids_count_through_the_tree():
    async def recipe(ctx):
        rt = ctx.runtime
        return rt.spawn(rt.spawn(rt.root, "echo"), "slow").id

    assert play(recipe).text == "root/echo.1/slow.2"


def test_a_turn_takes_the_whole_inbox_and_a_timeout_leaves_it_running():
    async def recipe(ctx):
        rt = ctx.runtime
        node = rt.spawn(rt.root, "slow")
        rt.post(node, "5 first")
        assert rt.inspect(node).state == "idle"
        rt.wake(node, "second")
        assert ((await rt.wait(node, timeout=2)).status, now()) == ("timeout", 2)
        assert (await rt.wait(node)).text == (await rt.wait(node)).text == "5 first\n\nsecond"
        await rt.close(node)
        assert [(t.after, t.cause, t.at) for t in rt.inspect(node).trace] == [
            ("idle", "spawn", 0),
            ("running", "wake", 0),
            ("idle", "done", 5),
            ("closed", "close", 5),
        ]

    passes(recipe)


def test_joins_keep_order_and_cancel_nothing():
    async def recipe(ctx):
        rt = ctx.runtime
        nodes = [start(ctx, "slow", seconds) for seconds in ("9", "3", "2")]
        assert await rt.wait_any(nodes, timeout=1) == (None, Result("timeout"))
        assert (await rt.wait_any(nodes), now()) == ((nodes[2], Result(text="2")), 2)
        assert [r.status for r in await rt.wait_all(nodes, timeout=2)] == [
            "timeout",
            "done",
            "done",
        ]
        assert ([r.text for r in await rt.wait_all(nodes)], now()) == (["9", "3", "2"], 9)
        assert (await rt.wait_any(nodes))[0] is nodes[2]
        assert await rt.wait_all([]) == []

    passes(recipe)


def test_an_interrupt_restores_the_inbox_and_withdraws_a_question():
    async def recipe(ctx):
        rt = ctx.runtime
        busy, asking = start(ctx, "slow", "5"), start(ctx, "asker", "go")
        pending = (await rt.wait(asking)).pending
        for node, prompt in ((busy, "5"), (asking, "go")):
            rt.interrupt(node)
            assert (await rt.wait(node)).status == "interrupted"
            assert (rt.inspect(node).state, rt.inspect(node).inbox[0].text) == ("idle", prompt)
        with pytest.raises(VerbError, match="nothing is pending"):
            rt.resume(Answer(pending.id, True))
        rt.wake(busy)
        assert ((await rt.wait(busy)).text, now()) == ("5", 5)

    passes(recipe, ASKER)


@pytest.mark.parametrize(("force", "moment"), [(False, 4), (True, 0)])
def test_close_goes_leaves_first(force, moment):
    async def recipe(ctx):
        rt = ctx.runtime
        parent = rt.spawn(rt.root, "echo")
        rt.wake(child := rt.spawn(parent, "slow"), "4")
        await rt.close(parent, force=force)
        closed = [(t.handle, t.at) for t in rt.trace if t.after == "closed"]
        assert closed == [(child.id, moment), (parent.id, moment)]
        assert (await rt.wait(child)).status == "closed"

    passes(recipe)


MISUSES = {
    "there is no agent 'nobody'": lambda c, rt, h: rt.spawn(rt.root, "nobody"),
    "takes an agent's name": lambda c, rt, h: rt.spawn(rt.root, Budget()),
    "a budget is written": lambda c, rt, h: rt.spawn(rt.root, "echo", {"maxTokens": 1}),
    "skill is a name": lambda c, rt, h: rt.spawn(rt.root, "echo", skill=1),
    "max_concurrent is a whole number": lambda c, rt, h: Budget(max_concurrent=0),
    "unexpected keyword argument 'max_token'": lambda c, rt, h: Budget(max_token=1),
    "expected a handle": lambda c, rt, h: rt.wake("echo"),
    "not below": lambda c, rt, h: rt.wait(rt.root),
    "a message is text": lambda c, rt, h: rt.post(h, 1),
    "is full (256": lambda c, rt, h: [rt.post(h, "x") for _ in range(INBOX_SIZE + 1)],
    "already awake": lambda c, rt, h: rt.wake(h),
    "never woken": lambda c, rt, h: rt.wait(rt.spawn(rt.root, "echo")),
    "at least one": lambda c, rt, h: rt.wait_any([]),
    "list of handles": lambda c, rt, h: rt.wait_all(h),
    "not nan": lambda c, rt, h: rt.wait(h, timeout=float("nan")),
    "not '5'": lambda c, rt, h: c.ask("?", timeout="5"),
    "takes an Answer": lambda c, rt, h: rt.resume("yes"),
    "ask takes text": lambda c, rt, h: c.ask(None),
    "only Patchbay publishes": lambda c, rt, h: c.emit("agent.x", {}),
    "not JSON serializable": lambda c, rt, h: c.emit("x", {1}),
    "three texts": lambda c, rt, h: c.send("slack", "C1", None),
    "needs a function": lambda c, rt, h: c.step("save", "saved"),
    "inside ctx.step": lambda c, rt, h: c.step("outer", lambda: rt.spawn(rt.root, "echo")),
}


@pytest.mark.parametrize("message", MISUSES)
def test_a_misused_verb_says_why(message):
    async def recipe(ctx):
        await MISUSES[message](ctx, ctx.runtime, start(ctx, "slow", "1000000000"))

    result = asyncio.run(Rehearsal({"echo": str, "slow": slow}).run(recipe))
    assert result.is_error
    assert message in result.text


def test_a_closed_handle_takes_no_message():
    async def recipe(ctx):
        await ctx.runtime.close(node := start(ctx, "echo"))
        ctx.runtime.post(node, "late")

    assert "root/echo.1 is closed" in play(recipe).text


def test_a_step_gives_json_data_or_a_step_error():
    async def recipe(ctx):
        assert await ctx.step("pair", lambda: (1, {2: 3})) == [1, {"2": 3}]
        with pytest.raises(StepError, match="ZeroDivisionError"):
            await ctx.step("divide", lambda: 1 / 0)
        with pytest.raises(StepError, match="cannot be kept"):
            await ctx.step("set", set)

    passes(recipe)


def test_virtual_time_stands_still_during_a_blocking_step():
    async def recipe(ctx):
        start(ctx, "slow", "5")
        await ctx.step("block", lambda: time.sleep(0.01))
        assert now() == 0

    passes(recipe)


def test_max_concurrent_queues_first_in_first_out():
    async def recipe(ctx):
        await ctx.runtime.wait_all([start(ctx, "slow", seconds) for seconds in "3111"])
        trace = ctx.runtime.trace
        assert [(t.handle[-1], t.at) for t in trace if t.cause == "wake"][1:] == [
            ("1", 0),
            ("2", 0),
            ("3", 1),
            ("4", 2),
        ]
        assert sum(t.cause == "queued: maxConcurrent" for t in trace) == 2

    passes(recipe, budgets={"recipe": Budget(max_concurrent=2)})


def test_a_parent_that_waits_holds_no_place_at_the_global_gate(caplog):
    async def lead(ctx):
        return await call(ctx, "slow", "1")

    async def recipe(ctx):
        await ctx.runtime.wait_all([start(ctx, "lead") for _ in range(3)])
        assert now() == 3

    with caplog.at_level("INFO"):
        passes(recipe, recipes={"lead": lead}, calls=Gate("all agents", 1))
    assert "more will queue" in caplog.text


async def test_a_step_that_raises_stop_iteration_fails_instead_of_hanging():
    async def recipe(ctx):
        await ctx.step("first", lambda: next(iter([])))

    assert "step 'first' failed: RuntimeError" in (await Rehearsal().run(recipe)).text


@pytest.mark.parametrize("approved", [True, False])
def test_an_answer_is_true_only_if_approved_and_resumes_either_way(approved):
    async def recipe(ctx):
        node = start(ctx, "asker", "go")
        answer = await ctx.ask((await ctx.runtime.wait(node)).pending)
        ctx.runtime.resume(answer)
        assert (bool(answer), (await ctx.runtime.wait(node)).text) == (approved, "because")

    passes(recipe, ASKER, person=lambda question: Answer("", approved, "because"))
