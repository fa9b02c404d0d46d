"""A running execution's handle tree, as the JSON that is stored for it."""

from typing import Any

from routesapp.models.moments import iso
from routesapp.runtime import Handle
from routesapp.runtime.handle import Step, TurnRecord

EXCERPT = 4000  # characters of each input and answer


def describe(handle: Handle) -> dict[str, Any]:
    usage = handle.usage
    return {
        "id": handle.id,
        "agent": handle.agent,
        "skill": handle.skill,
        "state": handle.state,
        "budget": handle.budget.named(),
        "usage": {**usage.spent.shown(), "toolCalls": usage.tool_calls, "turns": usage.turns},
        "turns": [_turn(turn) for turn in handle.turns],
        "transitions": [
            {"from": step.before, "to": step.after, "cause": step.cause, "at": iso(step.at)}
            for step in handle.trace
        ],
        "children": [describe(child) for child in handle.children],
    }


def _turn(turn: TurnRecord) -> dict[str, Any]:
    result = turn.result
    steps = sorted([*(Step(*report) for report in turn.reports), *turn.steps], key=lambda s: s.at)
    return {
        "input": _excerpt("\n\n".join(message.text[: EXCERPT + 1] for message in turn.messages)),
        "status": result.status if result else None,
        "text": _excerpt(result.text) if result else "",
        "verdict": result and result.verdict,
        "limit": result and result.limit,
        **turn.spent.shown(),
        "kept": _is_kept(turn),
        "steps": [{"name": name, "at": iso(at), "kept": kept} for name, at, kept in steps],
        "startedAt": iso(turn.started_at),
        "finishedAt": iso(turn.finished_at),
    }


def _is_kept(turn: TurnRecord) -> bool:
    """Whether a retry took all of the turn's calls from an earlier try."""
    calls = [step for step in turn.steps if step.name not in ("quota", "tools")]
    return bool(calls) and all(step.kept for step in calls)


def _excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"
