"""Google ADK's additions to A2A: parts that are reasoning or tool calls, marked in their metadata.

An ADK agent asks a question by leaving a tool call open, and goes on only when given its result.
"""

import json
from typing import Any

from a2a.helpers import new_data_part
from a2a.types import Message, Part

from routesapp.agents import wire
from routesapp.agents.a2a.payload import data_of
from routesapp.agents.protocol import in_words
from routesapp.runtime import Answer

_CONFIRMATION, _CREDENTIAL = "adk_request_confirmation", "adk_request_credential"
_TOOL_TRAFFIC = (
    *("function_call", "function_response", "tool_call", "tool_response"),
    *("executable_code", "code_execution_result"),
)


def is_thought(part: Part) -> bool:
    """ADK says `adk_thought`, and programs built on it put their own prefix in place of `adk`."""
    marks = part.metadata.items()
    return any(value is True and key.rpartition("_")[2] == "thought" for key, value in marks)


def is_tool_traffic(part: Part) -> bool:
    marks = part.metadata.items()
    return any(key.endswith("_type") and value in _TOOL_TRAFFIC for key, value in marks)


def open_calls(message: Message) -> list[dict[str, Any]]:
    """The tool calls that wait for a person, each with its `id`, `name` and `args`."""
    marked = (p for p in message.parts if ("adk_is_long_running", True) in p.metadata.items())
    return [call for call in map(data_of, marked) if isinstance(call, dict) and "name" in call]


def question_in(call: dict[str, Any]) -> str:
    """An open call, for a person. One for a credential holds a client secret, which is left out."""
    match call["name"], call.get("args", {}):
        case name, {"originalFunctionCall": {"name": _} as wanted} if name == _CONFIRMATION:
            return f"May the agent call {question_in(wanted)}?"
        case _, {"authConfig": {"exchangedAuthCredential": {"oauth2": {"authUri": str(address)}}}}:
            return f"Sign in at {address}"
        case name, _ if name == _CREDENTIAL:
            return ""
    return f"{call['name']} with {json.dumps(call.get('args', {}), ensure_ascii=False)}"


def results_for(calls: list[dict[str, Any]], answer: Answer) -> list[Part]:
    """A person's answer, as the result of each open call that it can answer."""
    parts = []
    for call in calls:
        words = {"approved": answer.approved, "result": wire.sendable(in_words(answer))}
        response = {"confirmed": answer.approved} if call["name"] == _CONFIRMATION else words
        if call["name"] != _CREDENTIAL:
            parts.append(new_data_part({**call, "response": response}))
            parts[-1].metadata.update({"adk_type": "function_response"})
    return parts
