"""One worker for each item of a comma-separated list, all at once."""

from routesapp.runtime import Budget, Context


async def run(ctx: Context) -> str:
    rt = ctx.runtime
    workers = []
    for item in ctx.request.content.split(","):
        worker = rt.spawn(rt.root, "crew", Budget(max_tokens=5000), skill="research")
        rt.wake(worker, item.strip())
        workers.append(worker)
    results = await rt.wait_all(workers, timeout=60)
    return "\n".join(r.text if r.status == "done" else f"({r.status})" for r in results)
