"""Short recipes for tests, each with an agent and a route of its own name."""

import textwrap

PRELUDE = """
import asyncio, pathlib, sys, time
from routesapp.runtime import Result
async def run(ctx):
    rt = ctx.runtime
    async def call(agent, prompt="", **how):
        rt.wake(node := rt.spawn(rt.root, agent, **how), prompt)
        return await rt.wait(node)
"""


def recipe(bay, body, name="lead", **keys):
    bay.recipe(name, PRELUDE + textwrap.indent(textwrap.dedent(body), "    "), **keys)
    bay.route(name, name, agent=name)
