"""A running execution's handle tree, as the JSON that is stored for it."""

from typing import Any

from routesapp.models.moments import iso
from routesapp.runtime import Handle
from routesapp.runtime.handle import TurnRecord

EXCERPT = 4000  # characters of each input and answer


def describe(handle: Handle) -> dict[str, Any]:
    usage = handle.usage
    return {
        "id": handle.id,
        "agent": handle.agent,
        "skill": handle.skill,
        "state": handle.state,
        "budget": handle.budget.named(),
        "usage": {"totalTokens": usage.tokens, "toolCalls": usage.tool_calls, "turns": usage.turns},
        "turns": [_turn(turn) for turn in handle.turns],
        "transitions": [
            {"from": step.before, "to": step.after, "cause": step.cause, "at": iso(step.at)}
            for step in handle.trace
        ],
        "children": [describe(child) for child in handle.children],
    }


def _turn(turn: TurnRecord) -> dict[str, Any]:
    result = turn.result
    steps = sorted([*turn.reports, *turn.steps], key=lambda step: step[1])
    return {
        "input": _excerpt("\n\n".join(message.text[: EXCERPT + 1] for message in turn.messages)),
        "status": result.status if result else None,
        "text": _excerpt(result.text) if result else "",
        "verdict": result and result.verdict,
        "limit": result and result.limit,
        "totalTokens": turn.tokens,
        "steps": [{"name": name, "at": iso(at)} for name, at in steps],
        "startedAt": iso(turn.started_at),
        "finishedAt": iso(turn.finished_at),
    }


def _excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"
