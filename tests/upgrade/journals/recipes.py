"""Recipes that use asyncio's helpers. Stored journals replay them, so add one and change none."""

import asyncio
import inspect

performed = []  # the name of each step that ran to its end


def wait_for(work, timeout):
    return asyncio.wait_for(work, timeout=timeout)


def step(ctx, name, seconds=1):
    async def perform():
        await asyncio.sleep(seconds)
        performed.append(name)
        return name

    return ctx.step(name, perform)


async def once(ctx):
    return await asyncio.wait_for(step(ctx, "a"), 30)


async def repeated(ctx):
    said = [await wait_for(step(ctx, name), 30) for name in "ab"]
    return [*said, await step(ctx, "c"), await wait_for(step(ctx, "d"), timeout=30)]


async def nested(ctx):
    async def inner():
        return [await step(ctx, "a"), await wait_for(wait_for(step(ctx, "b"), 10), 20)]

    return [await wait_for(inner(), 30), await step(ctx, "c")]


async def then_a_task_of_the_same_function(ctx):
    return [await wait_for(step(ctx, "a"), 30), await asyncio.create_task(step(ctx, "b"))]


async def after_a_task_of_the_same_function(ctx):
    beside = asyncio.create_task(step(ctx, "a", 3))
    return [await wait_for(step(ctx, "b"), 30), await beside]


async def first_with_no_verb(ctx):
    async def perhaps(name):
        return name and await step(ctx, name)

    said = [await wait_for(perhaps(""), 30), await step(ctx, "a")]
    return [*said, await asyncio.create_task(perhaps("b")), await wait_for(perhaps("c"), 30)]


async def gathered(ctx):
    async def arm(name, seconds):
        return [await wait_for(step(ctx, name, seconds), 30), await step(ctx, name.upper())]

    inside = wait_for(asyncio.gather(step(ctx, "d", 5), arm("e", 7)), 30)
    return await asyncio.gather(arm("a", 4), arm("b", 2), wait_for(step(ctx, "c"), 30), inside)


async def timed_out(ctx):
    try:
        await wait_for(step(ctx, "never", 100), 5)
    except TimeoutError:
        return await wait_for(step(ctx, "a"), 30)


async def with_no_time_or_no_limit(ctx):
    try:
        await wait_for(step(ctx, "never"), 0)
    except TimeoutError:
        said = [await wait_for(step(ctx, "a"), None), await asyncio.create_task(step(ctx, "b"))]
    return [*said, await wait_for(step(ctx, "c"), 30)]


async def shielded(ctx):
    task = asyncio.ensure_future(step(ctx, "a", 10))
    try:
        await wait_for(asyncio.shield(task), 2)
    except TimeoutError:
        return [await wait_for(asyncio.shield(step(ctx, "b")), 30), await wait_for(task, 30)]


async def grouped(ctx):
    async with asyncio.timeout(60), asyncio.TaskGroup() as group:
        first = group.create_task(wait_for(step(ctx, "a", 2), 30), name="named")
        second = group.create_task(step(ctx, "b"))
        third = await wait_for(step(ctx, "c", 3), 30)
    return [first.result(), second.result(), third]


async def as_they_complete(ctx):
    tasks = [asyncio.create_task(step(ctx, name, 3 - n)) for n, name in enumerate("abc")]
    said = [await wait_for(result, 30) for result in asyncio.as_completed(tasks, timeout=60)]
    done, _ = await asyncio.wait([asyncio.create_task(wait_for(step(ctx, "d"), 30))])
    return [*said, done.pop().result()]


async def in_a_thread(ctx):
    name = await wait_for(asyncio.to_thread(str.lower, "A"), 30)
    return await asyncio.gather(asyncio.to_thread(str.upper, name), step(ctx, name))


async def other_awaitables(ctx):
    class Later:
        def __await__(self):
            return step(ctx, "a").__await__()

    async def steps():
        for name in "bc":
            yield await step(ctx, name)

    source = steps()
    said = [await wait_for(Later(), 30), await wait_for(anext(source), 30)]
    return [*said, *[name async for name in source]]


async def a_question(ctx):
    return [(await wait_for(ctx.ask("Inside?"), 30)).by, await step(ctx, "a")]


async def handles(ctx):
    async def call(prompt):
        handle = ctx.runtime.spawn(ctx.runtime.root, "slow")
        ctx.runtime.wake(handle, prompt)
        return handle.id, (await ctx.runtime.wait(handle)).text

    await wait_for(ctx.sleep(3), 30)
    return [await wait_for(call("1 a"), 30), await call("1 b")]


async def a_join_that_does_not_time_out(ctx):
    rt = ctx.runtime
    quick, late = rt.spawn(rt.root, "slow"), rt.spawn(rt.root, "slow")
    rt.wake(quick, "1")
    rt.wake(late, "20")
    said = [(await wait_for(rt.wait(quick, 5), 30)).status, await step(ctx, "a")]
    said.append((await wait_for(rt.wait(late, 5), 30)).status)
    return [*said, await step(ctx, "b")]


async def a_join_that_times_out(ctx):
    rt = ctx.runtime
    late = rt.spawn(rt.root, "slow")
    rt.wake(late, "20")
    return [(await wait_for(rt.wait(late, 5), 30)).status, await step(ctx, "a")]


async def a_later_join_that_times_out(ctx):
    rt = ctx.runtime
    quick, late = rt.spawn(rt.root, "slow"), rt.spawn(rt.root, "slow")
    rt.wake(quick, "1")
    rt.wake(late, "20")
    said = [(await wait_for(rt.wait(quick, 5), 30)).status, (await rt.wait(late, 5)).status]
    return [*said, await step(ctx, "a")]


async def a_join_that_parks(ctx):
    rt = ctx.runtime
    askers = [rt.spawn(rt.root, "asker") for _ in range(2)]
    rt.wake(askers[0])
    said = [(await wait_for(rt.wait(askers[0], 500), 900)).text]
    rt.wake(askers[1])
    return [*said, (await rt.wait(askers[1], 500)).text, await wait_for(step(ctx, "a"), 30)]


async def a_spawned_recipe(ctx):
    async def call():
        handle = ctx.runtime.spawn(ctx.runtime.root, "nested")
        ctx.runtime.wake(handle)
        return (await ctx.runtime.wait(handle)).text

    return await wait_for(call(), 60)


def _parking_at_its_end(recipe):
    async def run(ctx):
        said = await recipe(ctx)
        await ctx.ask("Finish?")
        return repr(said)

    return run


RECIPES = {
    name: _parking_at_its_end(value)
    for name, value in list(globals().items())
    if inspect.isfunction(value) and inspect.iscoroutinefunction(value)
}


async def _asker(ctx):
    return (await ctx.ask("Below?")).by


SPAWNED = {"asker": _asker, "nested": RECIPES["nested"]}
