"""Canned answers for the cookbook. Put real agents in its place."""

import asyncio

from routesapp.runtime import Context, Result


async def run(ctx: Context) -> str | Result:
    task = ctx.request.content
    match ctx.request.skill:
        case "research":
            await asyncio.sleep(min(len(task), 100) / 500)  # a longer question takes longer
            return f"notes on {task}"
        case "code":
            return "patch, with a test" if "no test" in task else "patch"
        case "test" if "with a test" in task:
            return Result(text="all green", verdict="pass")
        case "test":
            return Result(text="the patch has no test", verdict="fail")
        case "review":
            return f"reviewed: {task}"
        case "deploy":
            answer = await ctx.suspend(f"Deploy {task}?")
            return f"deployed {task}" if answer.approved else "not deployed"
    return Result("error", f"the crew has no skill {ctx.request.skill!r}")
