"""The recipes that tests.bench.graphs times. Each returns how many steps it took."""

from routesapp.runtime import Context

WAYS = 60
HOPS = 200


def answer(prompt: str) -> str:
    return f"{prompt}."


async def instant(ctx: Context) -> str:
    return answer(ctx.request.content)


async def run(ctx: Context) -> str:
    rt = ctx.runtime
    if ctx.request.content == "fan_out":
        workers = [rt.spawn(rt.root, "instant") for _ in range(WAYS)]
        for way, worker in enumerate(workers):
            rt.wake(worker, str(way))
        return str(len({result.text for result in await rt.wait_all(workers)}))
    node, text = rt.spawn(rt.root, "instant"), ""  # one node with a back-edge, as on the other side
    for _ in range(HOPS):
        rt.wake(node, text)
        text = (await rt.wait(node)).text
    return str(len(text))
