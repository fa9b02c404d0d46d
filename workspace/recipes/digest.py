"""Posts the open issues that changed last to a Slack channel."""

from routesapp.runtime import Context

from . import github

REPO = "acme/site"
CHANNEL = "C0123456789"
MOST = 10


async def run(ctx: Context) -> str:
    async def open_issues() -> list[str]:
        found = await github.call("GET", f"/repos/{REPO}/issues?sort=updated&per_page=100")
        return [f"#{i['number']} {i['title']}" for i in found if "pull_request" not in i][:MOST]

    lines = await ctx.step("open issues", open_issues)
    text = "\n".join([f"Good morning. Open in {REPO}:", *(lines or ["nothing"])])
    await ctx.send("slack", CHANNEL, text)
    return text
