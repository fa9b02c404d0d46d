"""Puts an answer together from a server that streamed it, though it was asked not to."""

import json
import re
from typing import Any

_DATA = re.compile(r"^data: ?(.+?)\r?$", re.MULTILINE)
_START = re.compile(r"\s*(data|event|id|retry|):")
_TEXTS = ("content", "refusal", "reasoning", "reasoning_content")
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


def is_stream(text: str) -> bool:
    return bool(_START.match(text))


def joined(text: str) -> dict[str, Any]:
    """The body that would have come without streaming. Raises ValueError if the stream was cut."""
    lines = [line.strip() for line in _DATA.findall(text)]
    events = [json.loads(line, strict=False) for line in lines if line not in ("", "[DONE]")]
    body: dict[str, Any] = {}
    choice: dict[str, Any] = {"message": {}}
    for event in events:
        match event:
            case {"type": kind, "response": dict(whole)} if kind in _LAST_EVENTS:
                return whole
            case {"error": error} if error:
                return {"error": error}
            case {"choices": [dict(piece), *_]}:
                _add(choice["message"], piece.pop("delta", None) or {})
                choice |= {key: value for key, value in piece.items() if value}
        if isinstance(event, dict):
            body |= {key: value for key, value in event.items() if value}
    if not (choice.get("finish_reason") or "[DONE]" in lines):
        raise ValueError("the stream has no end")
    return body | {"choices": [choice]}


def _add(message: dict[str, Any], delta: dict[str, Any]) -> None:
    for key in _TEXTS:
        if delta.get(key):
            message[key] = message.get(key, "") + delta[key]
    for piece in delta.get("tool_calls") or ():
        calls, function = message.setdefault("tool_calls", []), piece.get("function") or {}
        call = next((c for c in reversed(calls) if c.get("index") == piece.get("index")), None)
        if call is None or piece.get("id") not in (None, "", call.get("id")):
            calls.append(piece | {"function": function})
        else:
            so_far = call["function"].get("arguments") or ""
            call["function"]["arguments"] = so_far + (function.get("arguments") or "")
