from contextlib import suppress

import pytest

from routesapp.runtime import Budget, Result, VerbError
from routesapp.runtime.clock import run_virtually
from routesapp.runtime.rehearsal import Rehearsal
from tests.runtime.stage import call, now, passes, play, start

COSTLY = {"costly": lambda prompt: Result(text=prompt, total_tokens=10)}


def test_siblings_drain_one_pool_and_the_partial_work_is_kept():
    async def recipe(ctx):
        nodes = [ctx.runtime.spawn(ctx.runtime.root, "costly") for _ in range(3)]
        statuses = []
        for node in nodes:
            ctx.runtime.wake(node, "x")
            statuses.append((await ctx.runtime.wait(node)).status)
        return " ".join(statuses)

    result = play(recipe, COSTLY, budgets={"recipe": Budget(max_tokens=15)})
    assert result == Result(
        "incomplete", "done done incomplete", limit="maxTokens", total_tokens=20
    )


def test_a_budget_is_the_least_of_three():
    async def recipe(ctx):
        await call(ctx, "costly")
        node = ctx.runtime.spawn(ctx.runtime.root, "costly", Budget(max_turns=9, max_tool_calls=1))
        assert ctx.runtime.inspect(node).budget == Budget(
            max_tokens=90, max_turns=3, max_tool_calls=1
        )

    passes(
        recipe, COSTLY, budgets={"recipe": Budget(max_tokens=100), "costly": Budget(max_turns=3)}
    )


def test_max_depth():
    async def recipe(ctx):
        node = ctx.runtime.spawn(ctx.runtime.root, "echo")
        with pytest.raises(VerbError, match="maxDepth 1 exceeded"):
            ctx.runtime.spawn(node, "echo")

    passes(recipe, budgets={"recipe": Budget(max_depth=1)})


def test_a_back_edge_that_never_flips_ends_loudly():
    async def recipe(ctx):
        node = ctx.runtime.spawn(ctx.runtime.root, "echo")
        while True:
            ctx.runtime.wake(node, "draft")
            await ctx.runtime.wait(node)

    assert play(recipe) == Result("incomplete", "draft", limit="maxTurns")


def test_max_turns_holds_for_a_spawned_recipe():
    async def leaf(ctx):
        return "ok"

    async def recipe(ctx):
        node, limits = ctx.runtime.spawn(ctx.runtime.root, "leaf", Budget(max_turns=2)), []
        for _ in range(3):
            ctx.runtime.wake(node)
            limits.append((await ctx.runtime.wait(node)).limit)
        assert limits == [None, None, "maxTurns"]

    passes(recipe, recipes={"leaf": leaf})


def test_max_wall_ms_cuts_the_children_and_lets_the_recipe_return():
    async def recipe(ctx):
        results = await ctx.runtime.wait_all([start(ctx, "slow", "1"), start(ctx, "slow", "9")])
        return f"{[r.limit for r in results]} at {now()}"

    result = play(recipe, budgets={"recipe": Budget(max_wall_ms=2000)})
    assert result == Result("incomplete", "[None, 'maxWallMs'] at 2.0", limit="maxWallMs")


@pytest.mark.parametrize(
    ("verb", "limit"),
    [
        (lambda ctx: ctx.emit("work", {}), "maxEmits"),
        (lambda ctx: ctx.send("slack", "C1", "hello"), "maxEmits"),
        (lambda ctx: ctx.step("look", int), "maxSteps"),
        (lambda ctx: ctx.sleep(0), "maxSteps"),
    ],
)
def test_an_endless_loop_of_verbs_ends_even_if_it_catches_errors(verb, limit):
    used = []

    async def recipe(ctx):
        while True:
            with suppress(Exception):
                used.append(await verb(ctx))

    rehearsal = Rehearsal(budgets={"recipe": Budget(max_emits=5, max_steps=5)})
    result = run_virtually(rehearsal.run(recipe))
    assert (result.status, result.limit, len(used)) == ("incomplete", limit, 5)


def test_children_share_the_default_of_ten_thousand_emits():
    async def child(ctx):
        while True:
            await ctx.emit("work", {})

    async def recipe(ctx):
        for _ in range(2):
            ctx.runtime.wake(handle := ctx.runtime.spawn(ctx.runtime.root, "child"))
            await ctx.runtime.wait(handle)

    rehearsal = Rehearsal(recipes={"child": child})
    result = run_virtually(rehearsal.run(recipe))
    assert (result.status, result.limit, len(rehearsal.emitted)) == (
        "incomplete",
        "maxEmits",
        10_000,
    )
