"""Reacts to the triager: an outcome's payload holds the verdict."""

from routesapp.runtime import Context

TEAMS = {"security": "the security team", "bug": "whoever is on call", "docs": "the writers"}


async def run(ctx: Context) -> str:
    team = TEAMS.get(ctx.request.payload["verdict"], "the maintainers")
    return f"{ctx.request.subject or 'This issue'} is for {team}."
