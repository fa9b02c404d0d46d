"""An execution as the result of a tool: a text for the model, and the same facts as JSON."""

from typing import Any

from mcp import types

from routesapp.bus.sql import storable
from routesapp.executions import approvals
from routesapp.models import Status

FETCH = "get_result"  # no skill's tool can have this name, as each of those holds "__"

_FACTS = ("status", "text", "verdict", "reason", "detail", "waitsFor")


def of(execution: dict[str, Any]) -> types.CallToolResult:
    asked = [
        {
            "prompt": each["prompt"],
            "approvers": each["approvers"],
            "url": approvals.link(each["id"]),
        }
        for each in execution["pending"]
    ]
    facts = {name: execution[name] for name in _FACTS}
    ended = execution["finishedAt"] is not None
    return types.CallToolResult(
        content=[types.TextContent(text=_ending(execution) if ended else _wait(execution, asked))],
        structured_content={"executionId": execution["id"], **facts, "pending": asked},
        is_error=ended and execution["status"] != Status.DONE,
    )


def failure(why: str) -> types.CallToolResult:
    """For a call that started nothing. The model reads it, and can try again."""
    return types.CallToolResult(content=[types.TextContent(text=storable(why))], is_error=True)


def _ending(execution: dict[str, Any]) -> str:
    if execution["status"] == Status.DONE:
        return str(execution["text"] or "It is done, and gave no answer.")
    reason = f" ({execution['reason']})" if execution["reason"] else ""
    ended = f"The execution {execution['id']} ended as {execution['status']}{reason}."
    return "\n".join(filter(None, (ended, execution["detail"], execution["text"])))


def _wait(execution: dict[str, Any], asked: list[dict[str, Any]]) -> str:
    lines = [
        f"The execution {execution['id']} has not finished: it is {execution['status']}.",
        execution["heldBy"] or execution["detail"],
        *(f"A person is asked, at {each['url']}: {each['prompt']}" for each in asked),
        f"Do not start it again. {'Once they have answered, call' if asked else 'Call'} {FETCH} "
        f"with the executionId {execution['id']}.",
    ]
    return "\n".join(filter(None, lines))
