from routesapp.runtime import Context, Result


async def label(ctx: Context) -> str:
    verdict, first = ctx.request.payload["verdict"], ctx.request.origin
    if not (verdict and first and (issue := first.payload.get("github"))):
        return f"No label was applied: {'no GitHub source sent this' if verdict else 'none fits'}."
    path = "/repos/{owner}/{repo}/issues/{number}/labels".format(**issue)
    labels = await ctx.api("github", "POST", path, {"labels": [verdict]})
    return f"Its labels are: {', '.join(each['name'] for each in labels)}."


async def review(ctx: Context) -> Result:
    pull = ctx.request.payload["github"]
    if pull["draft"] or pull["senderIsBot"] or pull["action"] not in ("opened", "ready_for_review"):
        return ctx.skip()
    path = "/repos/{owner}/{repo}/pulls/{number}".format(**pull)
    diff = await ctx.api("github", "GET", path, accept="application/vnd.github.diff")
    return await ctx.run("assistant", f"{ctx.request.content}\n\n{diff}", skill="review_diff")


async def answer(ctx: Context) -> Result:
    asked = ctx.request.payload["github"]["mentioned"]
    return await ctx.run("assistant", skill="chat", conversation=True) if asked else ctx.skip()
