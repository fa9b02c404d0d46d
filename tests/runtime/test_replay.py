import asyncio
import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from routesapp.runtime import Budget, Result
from tests.runtime.stage import Execution, call, slow, start


def after_approval(execution, recipe, then=None):
    assert execution.go(recipe).status == "pending"
    execution.approve()
    return execution.go(then or recipe)


def busy_recipe(delays, finished):
    """Gives a recipe and its agents. Whatever runs to its end adds its name to `finished`."""

    async def work(prompt):
        finished.append(await slow(prompt))
        return prompt

    async def leaf(ctx):
        return await work(ctx.request.content)

    async def lead(ctx):
        return await call(ctx, "work", ctx.request.content)

    async def arm(ctx, agent, delay):
        first = await call(ctx, agent, f"{delay} {agent}")
        saved = await ctx.step("save", lambda: work(f"{delay} save {agent}"))
        return first.text, saved, (await call(ctx, "work", f"1 after {agent}")).text

    async def race(ctx):
        racers = [start(ctx, "work", f"{delays[3]} hare"), start(ctx, "leaf", "900 tortoise")]
        _, won = await ctx.runtime.wait_any(racers)
        late = await ctx.runtime.wait(racers[1], timeout=delays[4])
        ctx.runtime.interrupt(racers[1])
        return won.text, late.status

    async def recipe(ctx):
        arms = (arm(ctx, *pair) for pair in zip(("work", "leaf", "lead"), delays, strict=False))
        return repr(await asyncio.gather(*arms, race(ctx)))

    return recipe, {"agents": {"work": work}, "recipes": {"leaf": leaf, "lead": lead}}


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 3), min_size=5, max_size=5))
def test_a_crash_at_any_position_gives_the_same_result_and_repeats_nothing_stored(delays):
    finished = []
    recipe, cast = busy_recipe(delays, finished)
    whole = Execution(**cast)
    expected, everything = whole.go(recipe), set(finished)
    assert expected.status == "done", expected.text
    for position in range(1, len(whole.disk.rows) + 1):
        execution = Execution(**cast)
        assert execution.go(recipe, crash_after=position) is None
        stored = " ".join(execution.disk.rows.values()).replace("\\", "")
        done = {name for name in everything if f'"{name}"' in stored}
        finished.clear()
        assert execution.go(recipe) == expected
        assert Counter(finished) == Counter(everything - done)


def test_arms_that_wait_outside_the_journal_keep_their_own_ids_and_steps():
    delays = itertools.cycle([1, 2, 2, 1])  # the arms swap places in the second run
    seen = []

    async def arm(ctx, name):
        await asyncio.sleep(next(delays))
        node = start(ctx, "echo", name)
        return (
            node.id,
            (await ctx.runtime.wait(node)).text,
            await ctx.step("save", lambda: slow(f"0 {name}")),
        )

    async def recipe(ctx):
        seen.append(await asyncio.gather(arm(ctx, "a"), arm(ctx, "b")))
        await ctx.ask("ok?")

    assert after_approval(Execution(), recipe).status == "done"
    assert seen == [[("root/echo.1", "a", "0 a"), ("root/echo.2", "b", "0 b")]] * 2


def test_a_replay_waits_for_a_recipe_that_waited():
    async def recipe(ctx):
        node = start(ctx, "slow", "50")
        try:
            await asyncio.wait_for(ctx.runtime.wait(node), 40)
        except TimeoutError:
            said = await call(ctx, "slow", "20 fallback")
        await ctx.ask("ok?")
        return said

    assert after_approval(Execution(), recipe).text == "20 fallback"


def script(*lines):
    async def recipe(ctx):
        for verb, text in map(str.split, lines):
            await (ctx.ask(text) if verb == "ask" else call(ctx, verb, text))

    return recipe


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        (["echo b", "ask publish?"], "other input"),
        (["slow 1", "ask publish?"], "would now spawn slow, where it first chose to spawn echo"),
        (["ask publish?"], "would now ask a person"),
        (["echo a", "ask delete?"], "other than what the person was shown"),
        ([], "returns without getting to"),
    ],
)
def test_a_changed_recipe_fails_at_once_and_says_how(changed, why):
    execution = Execution()
    result = after_approval(execution, script("echo a", "ask publish?"), script(*changed))
    assert (result.status, execution.took < 1) == ("error", True)
    assert why in result.text


def test_a_recipe_that_changed_its_shape_fails_in_the_end():
    async def gathered(ctx):
        await asyncio.gather(call(ctx, "echo", "a"))

    assert (
        "never gets to" in after_approval(Execution(), script("echo a", "ask ok?"), gathered).text
    )


def test_a_recipe_may_change_past_where_it_paused():
    assert (
        after_approval(Execution(), script("ask ok?"), script("ask ok?", "echo a")).status == "done"
    )


def test_verbs_in_a_finally_do_nothing_while_it_parks_and_its_own_tasks_end():
    async def recipe(ctx):
        node = start(ctx, "echo")
        own = asyncio.create_task(asyncio.Event().wait())
        try:
            await ctx.ask("ok?")
        finally:
            await ctx.runtime.close(node)
            await ctx.emit("tidied", own.done())

    execution = Execution()
    assert (execution.go(recipe).status, execution.emitted) == ("pending", [])
    execution.approve()
    assert (execution.go(recipe).status, len(execution.emitted)) == ("done", 1)


@pytest.mark.parametrize("agent", ["slow", "leaf"])
def test_it_parks_only_once_no_turn_is_in_flight(agent):
    async def leaf(ctx):
        return await slow(ctx.request.content)

    async def recipe(ctx):
        start(ctx, agent, "7")
        await ctx.ask("ok?")

    execution = Execution(recipes={"leaf": leaf})
    assert (execution.go(recipe).status, round(execution.took)) == ("pending", 7)


def test_a_timeout_runs_on_while_parked():
    async def recipe(ctx):
        question = asyncio.create_task(ctx.ask("ok?"))
        await ctx.sleep(60)
        return f"answered: {question.done()}"

    execution = Execution()
    assert execution.go(recipe).status == "pending"
    execution.time += 59
    assert execution.go(recipe).status == "pending"
    execution.time += 2
    assert execution.go(recipe).text == "answered: False"


def test_a_sleep_keeps_its_deadline_over_a_crash():
    async def recipe(ctx):
        await ctx.sleep(36)

    execution = Execution()
    assert execution.go(recipe, crash_after=1) is None
    execution.time += 30
    assert (execution.go(recipe).status, round(execution.took)) == ("done", 6)


def test_a_sleep_of_a_minute_parks_until_its_deadline():
    async def recipe(ctx):
        await ctx.sleep(60)

    execution = Execution()
    for passed in (45, 15):
        assert (execution.go(recipe).status, round(execution.took)) == ("pending", 0)
        assert [(w.kind, w.until) for w in execution.journal.outcome.result().awaited] == [
            ("time", 60)
        ]
        execution.time += passed
    assert (execution.go(recipe).status, round(execution.took)) == ("done", 0)


def test_a_long_sleep_stops_no_other_timer():
    async def impatient(ctx):
        try:
            await asyncio.wait_for(ctx.sleep(3600), 5)
        except TimeoutError:
            return "gave up"

    async def endless(ctx):
        while True:
            await ctx.sleep(60)

    assert Execution().go(impatient).text == "gave up"
    execution = Execution(budgets={"recipe": Budget(max_wall_ms=100_000)})
    assert (execution.go(endless).limit, round(execution.took)) == ("maxWallMs", 100)


@pytest.mark.parametrize(("seconds", "limit"), [("3", None), ("5", "maxWallMs")])
def test_max_wall_ms_counts_both_runs_but_not_the_time_parked(seconds, limit):
    recipe = script("slow 6", "ask ok?", f"slow {seconds}")
    execution = Execution(budgets={"recipe": Budget(max_wall_ms=10_000)})
    assert execution.go(recipe).status == "pending"
    execution.time += 3600
    execution.approve()
    assert execution.go(recipe).limit == limit


def test_a_replay_keeps_the_budget_and_the_usage_of_the_first_run():
    agents = {"costly": lambda prompt: Result(total_tokens=10)}
    execution = Execution(agents, budgets={"recipe": Budget(max_tokens=15)})
    recipe = script("costly a", "costly b", "ask ok?", "costly c")
    assert execution.go(recipe).status == "pending"
    execution.budgets = {"recipe": Budget(max_tokens=1)}
    execution.approve()
    result = execution.go(recipe)
    assert (result.limit, result.total_tokens) == ("maxTokens", 20)


def test_a_retry_keeps_each_arms_own_successes_and_emits_what_is_new():
    saves, outage = [], [True]

    def flaky(prompt):
        return Result("error", "down") if outage else "up"

    async def arm(ctx, prompt):
        await call(ctx, "slow", prompt)
        return await ctx.step("save", lambda: saves.append(prompt) or slow(prompt))

    async def recipe(ctx):
        saved = await asyncio.gather(arm(ctx, "2 a"), arm(ctx, "1 b"))
        await ctx.emit("saved", saved)
        await ctx.emit("state", (await call(ctx, "flaky")).text)
        return repr(saved)

    first = Execution({"flaky": flaky})
    first.go(recipe)
    outage.clear()
    second = Execution({"flaky": flaky}, kept=first.disk.entries)
    assert second.go(recipe).text == "['2 a', '1 b']"
    assert (len(saves), second.emitted) == (2, [("state", "up", None)])
