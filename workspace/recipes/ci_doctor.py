from routesapp.runtime import Context, Result


async def run(ctx: Context) -> Result:
    github, ci = ctx.request.payload["github"], ctx.request.payload["raw"]["workflow_run"]
    if github["branch"] != "main" or ci["event"] != "push":  # a fork has a main too
        return ctx.skip()
    repo = "/repos/{owner}/{repo}".format(**github)
    jobs = await ctx.api("github", "GET", f"{repo}/actions/runs/{ci['id']}/jobs")
    diagnosis = await ctx.run("assistant", f"{ctx.request.content}\n{jobs}", skill="find_cause")
    thread = await ctx.send("slack", "C0123456789", f"{ctx.request.content}\n\n{diagnosis.text}")
    if await ctx.ask("Deploy the tag stable to production?", ask_in=f"slack/{thread}"):
        order = {"ref": "stable", "auto_merge": False}
        made = await ctx.api("github", "POST", f"{repo}/deployments", order)
        number = str(made["id"])
        end = await ctx.wait_for("message.inbound.webhook.deploys", subject=number, timeout=3600)
        news = end.content if end else "no word after an hour."
        await ctx.send("slack", thread, f"Deployment {number}, made {made['created_at']}: {news}")
    return diagnosis
