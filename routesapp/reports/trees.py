"""An execution's handle tree, as the faces show it."""

import json
from typing import Any

from routesapp.models import Execution
from routesapp.models.moments import iso
from routesapp.running.trees import describe
from routesapp.runtime import Handle, Result
from routesapp.runtime.budget import UNLIMITED
from routesapp.runtime.content import prompt_of
from routesapp.runtime.handle import TurnRecord
from routesapp.runtime.spent import Spent
from routesapp.runtime.values import Message, State, Transition


def tree_of(execution: Execution) -> dict[str, Any] | None:
    """None if it never started."""
    if execution.started_at is None:
        return None
    tree = json.loads(execution.tree_json) if execution.tree_json else _single_call(execution)
    _add_unknown_costs(tree)
    tree["usage"] |= execution.spent.shown()  # a stored tree lags behind, if its run was cut
    if execution.finished_at is not None:
        _close(tree, execution)
    return tree


def _single_call(execution: Execution) -> dict[str, Any]:
    """One plain call stores no tree, as its row says all that one would."""
    began, ended = execution.started_at or 0.0, execution.finished_at
    root = Handle("root", execution.agent or "", execution.skill, UNLIMITED, None, is_recipe=False)
    root.usage.turns = 1
    turn = TurnRecord([Message("event", prompt_of(execution.event.payload))], began, ended)
    root.turns, turn.spent = [turn], execution.spent
    steps: list[tuple[State, str, float]] = [("idle", "spawn", began), ("running", "wake", began)]
    if ended is not None:
        turn.result = Result(execution.status, execution.text, execution.verdict)  # type: ignore[arg-type]
        steps += [("idle", execution.status, ended), ("closed", "close", ended)]
    for state, cause, at in steps:
        root.trace.append(Transition("root", root.state if root.trace else None, state, cause, at))
        root.state = state
    return describe(root)


def _add_unknown_costs(tree: dict[str, Any]) -> None:
    """A tree that format 1 stored has only totals of tokens."""
    if "cost" not in tree["usage"]:
        for usage in (tree["usage"], *tree["turns"]):
            usage |= Spent(usage["totalTokens"]).shown()
        for child in tree["children"]:
            _add_unknown_costs(child)


def _close(tree: dict[str, Any], execution: Execution) -> None:
    """An execution that was ended from outside left its tree as it stood."""
    tree["state"] = "closed"
    for turn in tree["turns"]:
        if turn["status"] is None:
            turn["status"], turn["finishedAt"] = "interrupted", iso(execution.finished_at)
    for child in tree["children"]:
        _close(child, execution)
