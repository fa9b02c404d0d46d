"""Research, then code, then review: each node is given the answer of the one before."""

from routesapp.runtime import Context, Result


async def run(ctx: Context) -> Result:
    rt = ctx.runtime
    result = Result(text=ctx.request.content)
    for skill in ("research", "code", "review"):
        node = rt.spawn(rt.root, "crew", skill=skill)
        rt.wake(node, result.text)
        result = await rt.wait(node)
        if result.status != "done":
            break
    return result
