"""A request's content is a word and the name of its case. Every call passes that name on."""

import asyncio
import http.client
import json
import os

from routesapp.runtime import Answer


def step(ctx, word):
    """A side effect that the HTTP stand-in records."""

    def post():
        connection = http.client.HTTPConnection(os.environ["STEPS_HOST"])
        connection.request("POST", "/", json.dumps({"content": named(ctx, word)}))
        connection.getresponse().read()
        connection.close()
        return word

    return ctx.step(word, post)


def named(ctx, word):
    return f"{word} {ctx.request.content.split()[1]}"


async def call(ctx, agent, prompt, skill=None):
    rt = ctx.runtime
    handle = rt.spawn(rt.root, agent, skill=skill)
    rt.wake(handle, prompt)
    result = await rt.wait(handle)
    while result.pending:
        rt.resume(await ctx.ask(result.pending))
        result = await rt.wait(handle)
    return result


async def relay(ctx):
    """One call that finishes, and then the one that the payload names."""
    await call(ctx, "plain", named(ctx, "first"))
    payload = ctx.request.payload
    return await call(ctx, payload["to"], ctx.request.content, payload.get("skill"))


async def asker(ctx):
    await step(ctx, "before")
    ask = ctx.suspend if ctx.request.content.startswith("suspend") else ctx.ask
    answer = await ask("Go on?")
    await step(ctx, "after")
    return answer.text


async def sleeper(ctx):
    await step(ctx, "before")
    await ctx.sleep(int(ctx.request.content.split()[0]))
    return await step(ctx, "after")


async def steps(ctx):
    return " ".join([await step(ctx, word) for word in ("before", "hold", "after")])


async def verbs(ctx):
    """Leaves an event, a message, a timeout and a remote task's question in its journal."""
    rt = ctx.runtime
    await ctx.emit("work.noted", {"content": named(ctx, "emitted")})
    await ctx.send("slack", "C2", named(ctx, "sent"))
    late, remote = rt.spawn(rt.root, "paused"), rt.spawn(rt.root, "remote")
    rt.wake(late, named(ctx, "never"))
    timed_out = await rt.wait(late, timeout=0.1)
    rt.interrupt(late)
    rt.wake(remote, named(ctx, "ask"))
    question = (await rt.wait(remote)).pending
    answer = await ctx.ask("Go on?")
    rt.resume(Answer(question.id, True, answer.text))
    return f"{timed_out.status}, {(await rt.wait(remote)).text}"


async def tasks(ctx):
    """asyncio's own helpers. Its first word says where it stops: at a question, or in a step."""

    async def arm(word):
        return await asyncio.wait_for(step(ctx, word), 30)

    said = [await asyncio.wait_for(step(ctx, "a"), 30), await arm("b")]
    beside = asyncio.create_task(step(ctx, "c"))
    said += await asyncio.gather(arm("d"), step(ctx, "e"), asyncio.wait_for(arm("f"), 30))
    said.append(await beside)
    if ctx.request.content.startswith("hold"):
        said.append(await asyncio.wait_for(step(ctx, "hold"), 300))
    else:
        said.append((await asyncio.wait_for(ctx.ask("Go on?"), 300)).text)
    return " ".join([*said, await arm("g")])
