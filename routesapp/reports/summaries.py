"""One line about an execution, for a row of a list: what holds it up, or how it ended."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from routesapp.models import AgentState, Execution, Status

LONGEST = 200

_EXCEPTION = re.compile(r"^\S.*", re.MULTILINE)  # the lines of a stack are indented
_PROGRAM_ENDED = re.compile(r".* (exited with status|was ended by signal) \d.*:(?=\n)")
_TRACEBACK = "Traceback (most recent call last):\n"


def line_of(text: str) -> str:
    """The start of a text, or the line that says what went wrong.

    That is a traceback's exception, or the last line that a failed program wrote.
    """
    if ended := _PROGRAM_ENDED.match(text[:LONGEST]):
        text = f"{ended[0]} {text.rstrip().splitlines()[-1]}"
    elif text.startswith(_TRACEBACK) and (
        raised := _EXCEPTION.search(text.rpartition(_TRACEBACK)[2])
    ):
        # A failed step names its own exception first, and has that exception's traceback after it.
        step = re.search(r"^\S*StepError: (.*)", text, re.MULTILINE)
        text = step[1] if step else raised[0]
    return " ".join(text[: LONGEST + 1].split())[:LONGEST] + ("…" if len(text) > LONGEST else "")


def holds(rows: Sequence[Execution]) -> dict[str, str]:
    """By id, why each execution that waits on a paused or unreachable agent does so."""
    waiting = [row for row in rows if row.status in (Status.QUEUED, Status.RUNNING)]
    if not waiting or not (held := _held_agents()):
        return {}
    found = {
        row.id: f"It waits, as {held[row.agent]}"
        for row in waiting
        if row.status == Status.QUEUED and row.agent in held
    }
    running = [row.id for row in waiting if row.status == Status.RUNNING]
    trees = Execution.objects.filter(id__in=running).values_list("id", "tree_json")
    for id_, tree in trees.iterator(chunk_size=20):
        called = _agents_at_work(json.loads(tree)) if tree else ()
        if agent := next((name for name in called if name in held), None):
            found[id_] = f"Its calls to {agent} wait, as {held[agent]}"
    return found


def _held_agents() -> dict[str | None, str]:
    states = AgentState.objects.exclude(paused_at=None, down_since=None).defer("card_skills")
    return {
        state.name: f"{state.paused_by} has paused {state.name}."
        if state.paused_at
        else f"{state.name} is down: {state.down_reason}"
        for state in states
    }


def _agents_at_work(handle: dict[str, Any]) -> Iterator[str]:
    for child in handle["children"]:
        if child["state"] == "running":
            yield child["agent"]
        yield from _agents_at_work(child)
