"""A node asks a question, a person answers it, and the same node carries on."""

from routesapp.runtime import Context, Result


async def run(ctx: Context) -> Result:
    rt = ctx.runtime
    node = rt.spawn(rt.root, "crew", skill="deploy")
    rt.wake(node, ctx.request.content)
    result = await rt.wait(node)
    while result.pending:
        rt.resume(await ctx.ask(result.pending))
        result = await rt.wait(node)
    return result
