"""The runtime's acceptance cases, as a recipe file. Each returns what it saw."""

from routesapp.runtime import Answer, Budget, Result, VerbError


async def node(ctx):
    prompt = ctx.request.content
    if prompt == "fail":
        raise RuntimeError("the node broke")
    if prompt == "ask":
        return (await ctx.suspend("Which way?")).text
    return Result(text=f"{prompt}.", total_tokens=10)


async def _turn(rt, handle, prompt):
    rt.wake(handle, prompt)
    return await rt.wait(handle)


async def back_edge(rt):
    nodes = {s: rt.spawn(rt.root, "node", skill=s) for s in ("research", "code", "test", "review")}
    path = []

    async def visit(skill, prompt):
        result = await _turn(rt, nodes[skill], prompt)
        path.append(f"{skill}:{result.status}")
        return result.text

    report = await visit("research", "")
    while len(report) < 5:  # each turn adds a dot, so the first test fails and the second passes
        report = await visit("test", await visit("code", report))
    await visit("review", report)
    return " → ".join(path)


async def suspension(rt):
    handle = rt.spawn(rt.root, "node")
    asked = await _turn(rt, handle, "ask")
    before = rt.inspect(handle).state
    returned = rt.resume(Answer(asked.pending.id, True, "left"))
    done = await rt.wait(handle)
    return (
        f"{asked.status} {before} {returned} {done.status} {rt.inspect(handle).state} {done.text}"
    )


async def fan_out(rt):
    workers = [rt.spawn(rt.root, "node") for _ in range(60)]
    for number, worker in enumerate(workers):
        rt.wake(worker, str(number))
    results = await rt.wait_all(workers)
    return f"{len({r.text for r in results if r.status == 'done'})} distinct"


async def chain(rt):
    text = ""
    for _ in range(200):
        text = (await _turn(rt, rt.spawn(rt.root, "node"), text)).text
    return f"{len(text)} hops"


async def failure(rt):
    results = [await _turn(rt, rt.spawn(rt.root, "node"), p) for p in ("a", "fail", "b")]
    return " ".join(f"{r.status}:{r.is_error}" for r in results)


async def max_tokens(rt):
    handle = rt.spawn(rt.root, "node", Budget(max_tokens=25))
    results = [await _turn(rt, handle, "x") for _ in range(4)]
    statuses = " → ".join(r.status for r in results)
    return f"{statuses}, {results[-1].limit} at {results[-1].total_tokens}"


async def max_children(rt):
    parent, seen = rt.spawn(rt.root, "node", Budget(max_children=2)), []
    for _ in range(4):
        try:
            seen.append(rt.spawn(parent, "node").agent)
        except VerbError as error:
            seen.append(str(error))
    return ", ".join(seen)


async def run(ctx):
    return await globals()[ctx.request.content](ctx.runtime)
