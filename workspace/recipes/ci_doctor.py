"""CI failed: say where, ask a person, and re-run the failed jobs."""

from routesapp.runtime import Context

from . import github


async def run(ctx: Context) -> str:
    event = ctx.request.payload["raw"]
    repo, workflow = event["repository"]["full_name"], event["workflow_run"]
    path = f"/repos/{repo}/actions/runs/{workflow['id']}"

    failures = await ctx.step("diagnose", lambda: failed_steps(path))
    diagnosis = f"{workflow['name']} failed in {repo}, at: {'; '.join(failures) or 'its start'}."

    answer = await ctx.ask(f"{diagnosis}\n{workflow['html_url']}\nRe-run the failed jobs?")
    if not answer.approved:
        return f"{diagnosis} It was not re-run."
    await ctx.step("re-run", lambda: github.call("POST", f"{path}/rerun-failed-jobs"))
    return f"{diagnosis} {answer.by} had it re-run."


async def failed_steps(path: str) -> list[str]:
    listing = await github.call("GET", f"{path}/jobs?per_page=100")
    return [
        f"{job['name']} / {step['name']}"
        for job in listing["jobs"]
        for step in job.get("steps", [])
        if step["conclusion"] == "failure"
    ]
