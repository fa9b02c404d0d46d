"""Lets one route try every pattern. Each also works as an agent's own `entry`."""

from routesapp.runtime import Context, Result

from . import back_edge, fan_out, first_answer, static_graph, suspension

RECIPES = {
    "static_graph": static_graph.run,
    "back_edge": back_edge.run,
    "fan_out": fan_out.run,
    "first_answer": first_answer.run,
    "suspension": suspension.run,
}


async def run(ctx: Context) -> str | Result:
    if recipe := RECIPES.get(ctx.request.topic.rpartition(".")[2]):
        return await recipe(ctx)
    return Result("error", f"publish on one of: {', '.join(f'cookbook.{n}' for n in RECIPES)}")
