"""`python -m tests.bench.graphs`: two graphs of instant agents, here and in LangGraph.

Needs the `bench` extra. Each figure is the median of several runs, after one to warm up.
"""

import asyncio
import operator
import os
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, TypedDict

import django
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from routesapp.runtime.rehearsal import Rehearsal
from tests.bench import shapes
from tests.support.files import Files

RUNS = 9
SIZES = {"fan_out": shapes.WAYS, "chain": shapes.HOPS}

Figures = dict[str, tuple[float, float]]  # by shape: milliseconds on the clock, and of CPU


class State(TypedDict):
    text: str
    results: Annotated[list[str], operator.add]


def langgraph(shape: str) -> StateGraph:
    async def work(state: State) -> dict[str, Any]:
        answer = shapes.answer(state["text"])
        return {"results": [answer]} if shape == "fan_out" else {"text": answer}

    graph = StateGraph(State).add_node("work", work)
    if shape == "fan_out":
        return graph.add_conditional_edges(START, _scatter).add_edge("work", END)
    return graph.add_edge(START, "work").add_conditional_edges("work", _onwards)


async def _scatter(state: State) -> list[Send]:
    return [Send("work", {"text": str(way)}) for way in range(shapes.WAYS)]


async def _onwards(state: State) -> str:
    return "work" if len(state["text"]) < shapes.HOPS else END


async def measure(run: Callable[[str], Awaitable[int]]) -> Figures:
    figures = {}
    for shape, size in SIZES.items():
        walls, cpus = [], []
        for _ in range(RUNS + 1):
            wall, cpu = time.perf_counter(), time.process_time()
            if (steps := await run(shape)) != size:
                raise SystemExit(f"{shape} took {steps} steps, not {size}")
            walls.append((time.perf_counter() - wall) * 1000)
            cpus.append((time.process_time() - cpu) * 1000)
        figures[shape] = statistics.median(walls[1:]), statistics.median(cpus[1:])
    return figures


async def theirs(saver: AsyncSqliteSaver | None = None) -> Figures:
    graphs = {shape: langgraph(shape).compile(checkpointer=saver) for shape in SIZES}

    async def run(shape: str) -> int:
        config = {"recursion_limit": 1000, "configurable": {"thread_id": str(time.time_ns())}}
        state = await graphs[shape].ainvoke({"text": "", "results": []}, config)
        return len(state["text"] or set(state["results"]))

    return await measure(run)


async def in_memory(shape: str) -> int:
    return int((await Rehearsal({"instant": shapes.answer}).run(shapes.run, shape)).text)


async def journalled(shape: str) -> int:
    """The whole way: the event is stored, routed and guarded, and the result is stored."""
    from routesapp.bus import publish, sql
    from routesapp.bus.background import in_thread
    from routesapp.bus.writer import writer

    draft = publish.NewEvent("graph", publish.encode({"content": shape}))
    [receipt] = await writer.submit(publish.store, [draft])
    select = "SELECT text FROM routesapp_execution WHERE event_id = %s AND finished_at IS NOT NULL"
    while not (rows := await in_thread(sql.query, select, [receipt.id])):
        await asyncio.sleep(0.004)
    return int(rows[0][0])


def set_up(folder: Path) -> None:
    files = Files(folder / "workspace")
    files.recipe("graph", Path(shapes.__file__).read_text())
    files.agent("instant", entry="graph:instant")
    files.route("graph", "graph", agent="graph")
    for name in [name for name in os.environ if name.startswith("PATCHBAY_")]:
        del os.environ[name]
    os.environ["PATCHBAY_WORKSPACE"], os.environ["PATCHBAY_DATA"] = str(files.root), str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "controlplane.settings"
    django.setup()
    from routesapp.management.stored import prepare_database

    prepare_database()


def compare(title: str, ours: Figures, others: Figures) -> None:
    for shape, size in SIZES.items():
        (wall, cpu), (their_wall, their_cpu) = ours[shape], others[shape]
        print(
            f"{title:<10} {shape:<7} {size:>3}: Patchbay {wall:6.1f} ms ({cpu:.1f} of CPU),"
            f" LangGraph {their_wall:6.1f} ms ({their_cpu:.1f} of CPU), {their_wall / wall:.1f}x"
        )


async def main(folder: Path) -> None:
    from routesapp.server.node import Node

    compare("in memory", await measure(in_memory), await theirs())
    async with Node().running():
        ours = await measure(journalled)
    async with AsyncSqliteSaver.from_conn_string(str(folder / "langgraph.sqlite3")) as saver:
        compare("on SQLite", ours, await theirs(saver))
        [(level,)] = await saver.conn.execute_fetchall("PRAGMA synchronous")
    print("Patchbay: synchronous=2 (FULL), and a result is on disk before the recipe sees it.")
    print(f"LangGraph: synchronous={level}, and by default a step is stored while the next runs.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        set_up(Path(scratch))
        asyncio.run(main(Path(scratch)))
