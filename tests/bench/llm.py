"""An `llm` agent beside pydantic-ai's own, each turn being two model requests and one tool call.

Run as a program, this is that plain agent: it takes the turns that its standard input asks for.
"""

import asyncio
import itertools
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tests.agents.standins.model_server import ModelServer, use
from tests.agents.standins.tool_server import ToolServer
from tests.bench import patchbay
from tests.bench.measures import Rows
from tests.bench.rounds import in_turns, table
from tests.bench.targets import Target, wait_until_idle
from tests.support.server import PROJECT, Server
from tests.support.waiting import until

OURS, PLAIN = "Patchbay", "pydantic-ai"
TURNS, BLOCK = 50, 10
REMEMBERED = 20  # turns, as Patchbay has it
PROMPT = "What is 1 + 2?"

Take = Callable[[str], None]  # has a block of turns taken in a conversation, or with "" in none


def llm() -> Rows:
    with ModelServer() as model, ToolServer() as tools:
        model.scripts["m"] = [use("add", a=1, b=2), "It is {last}."] * (REMEMBERED + 1)
        with _patchbay(model, tools) as ours, _plain(model, tools) as plain:
            both = {OURS: partial(_cpu_ms, model, *ours), PLAIN: partial(_cpu_ms, model, *plain)}
            for measure in both.values():
                measure("")  # to warm up
            alone = in_turns({name: partial(measure, "") for name, measure in both.items()})
            yield from table("CPU ms for a turn", alone, ".1f", (OURS, PLAIN))
            subjects = map(str, itertools.count())

            def converse(measure: Callable[[str], float]) -> list[float]:
                subject = next(subjects)
                return [measure(subject) for _ in range(TURNS // BLOCK)]

            talks = in_turns({name: partial(converse, measure) for name, measure in both.items()})
    for block, turns in ((0, "1 to 10"), (2, "21 to 30"), (4, "41 to 50")):
        figures = {name: [talk[block] for talk in each] for name, each in talks.items()}
        yield from table(f"CPU ms for turns {turns} of a talk", figures, ".1f", (OURS, PLAIN))


def _cpu_ms(model: ModelServer, target: Target, take: Take, subject: str) -> float:
    model.heard.clear()
    before = target.cpu_seconds()
    take(subject)
    until(lambda: len(model.heard) == 2 * BLOCK, 120)
    wait_until_idle(target)
    return (target.cpu_seconds() - before) / BLOCK * 1000


@contextmanager
def _patchbay(model: ModelServer, tools: ToolServer) -> Iterator[tuple[Target, Take]]:
    with patchbay.running() as server:
        keys = {"skills": ["add"], "mcp": [{"url": f"{tools.url}/mcp"}], "concurrency": 1}
        quota = {"executions": 100_000}
        server.agent("adder", **model.agent(), **keys, conversation="subject", quota=quota)
        server.policy(loopLimit={"events": 1000, "window": 60})
        server.route("add", "add", "add")
        server.get("/api/graph")  # which reads the files again
        yield patchbay.target(server), partial(_publish, server)


def _publish(server: Server, subject: str) -> None:
    event = {"topic": "add", "payload": {"content": PROMPT}, "subject": subject or None}
    server.post(patchbay.INTAKE, [event] * BLOCK)


@contextmanager
def _plain(model: ModelServer, tools: ToolServer) -> Iterator[tuple[Target, Take]]:
    command = [sys.executable, "-m", __name__, f"{model.url}/v1", f"{tools.url}/mcp"]
    with subprocess.Popen(command, cwd=PROJECT, stdin=subprocess.PIPE, text=True) as process:
        yield Target("", (process.pid,)), partial(print, file=process.stdin, flush=True)


async def _be_plain(model_url: str, tools_url: str) -> None:
    from pydantic_ai import Agent
    from pydantic_ai.mcp import MCPToolset
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    model = OpenAIChatModel("m", provider=OpenAIProvider(base_url=model_url, api_key="none"))
    talks: dict[str, list] = {}
    async with Agent(model, instructions="Add.", toolsets=[MCPToolset(tools_url)]) as agent:
        while line := await asyncio.to_thread(sys.stdin.readline):
            for _ in range(BLOCK):
                earlier = talks.setdefault(line, []) if line.strip() else []
                history = [message for turn in earlier[-REMEMBERED:] for message in turn]
                earlier.append((await agent.run(PROMPT, message_history=history)).new_messages())


if __name__ == "__main__":
    asyncio.run(_be_plain(*sys.argv[1:]))
