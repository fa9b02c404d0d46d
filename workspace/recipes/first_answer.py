"""Ask in two ways, and take the first good answer."""

from routesapp.runtime import Context, Result


async def run(ctx: Context) -> Result:
    rt = ctx.runtime
    racers = []
    for manner in ("in depth, with sources and counter-arguments", "briefly"):
        racer = rt.spawn(rt.root, "crew", skill="research")
        rt.wake(racer, f"{ctx.request.content}, {manner}")
        racers.append(racer)
    while True:
        first, result = await rt.wait_any(racers, timeout=60)
        if first is None or result.status == "done" or len(racers) == 1:
            return result  # returning closes whoever is still running
        racers.remove(first)
