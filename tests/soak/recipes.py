"""The soak's recipes, which it copies into the workspace.

Each call quotes the answers before it, which shows the witness that Patchbay has acted on them.
"""

import asyncio
import json
import os
import urllib.request


async def run(ctx):
    kind = ctx.request.subject.partition("-")[0]
    first = await call(ctx, "first")
    middle = await MIDDLES[kind](ctx, first)
    return f"{first} {middle} {await call(ctx, 'last', first, middle)}"


def question(ctx, step, *earlier):
    return " ".join([f"{ctx.request.subject}/{step}?", *earlier])


async def call(ctx, step, *earlier, agent="helper"):
    result = await ctx.run(agent, question(ctx, step, *earlier))
    if result.status != "done":
        raise RuntimeError(result.text)
    return result.text


async def gather(ctx, first):
    def post():
        body = json.dumps({"content": question(ctx, "c", first)}).encode()
        with urllib.request.urlopen(os.environ["HELPER_URL"], body) as response:
            return json.load(response)["text"]

    calls = [call(ctx, "a", first), call(ctx, "b", first), ctx.step("post", post)]
    return " ".join(await asyncio.gather(*calls))


async def race(ctx, first):
    rt = ctx.runtime
    runners = [rt.spawn(rt.root, "helper") for _ in "ab"]
    for runner, step in zip(runners, "ab", strict=True):
        rt.wake(runner, question(ctx, step, first))
    _, won = await rt.wait_any(runners)
    for runner in runners:
        await rt.close(runner, force=True)
    return won.text


async def sleep(ctx, first):
    await ctx.sleep(0.1)
    await ctx.sleep(1)  # long enough to park, as the soak has shortened LONG_SLEEP
    return ""


async def emit(ctx, first):
    job = ctx.request.subject
    await ctx.emit("emitted", {"content": question(ctx, "echo", first)}, subject=job)
    return (await ctx.wait_for("agent.outcome.helper.work.done", subject=job)).content


async def wait(ctx, first):
    return (await ctx.wait_for("signal", subject=ctx.request.subject)).content


async def ask(ctx, first):
    return (await ctx.ask(f"Go on after {first}?")).text


async def deploy(ctx, first):
    return await call(ctx, "act", first, agent="deployer")


MIDDLES = {each.__name__: each for each in (gather, race, sleep, emit, wait, ask, deploy)}
