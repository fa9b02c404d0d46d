"""Mends a Chat Completions answer that is a little off, where its meaning is plain.

Many servers imitate OpenAI's API, and the library refuses a whole answer over one field. So the
answer is built again from the fields that we use, each in its proper form.
"""

import json
from typing import Any

from routesapp.agents import wire
from routesapp.agents.llm import endings
from routesapp.agents.protocol import Transient

_REASONING = ("reasoning", "reasoning_content")


def mended(body: dict[str, Any], provider: str) -> dict[str, Any]:
    match body:
        case {"choices": [{"message": dict()} as choice, *later]}:
            parts = _parts(choice, later)
            messages = [_object(part.get("message")) for part in parts]
        case {"choices": [dict(choice), *_]}:
            parts = [choice]
            messages = [_object(choice.get("delta")) or {"content": choice.get("text")}]
        case _:
            raise Transient(f"the model's answer holds no reply: {wire.excerpt(json.dumps(body))}")
    reason = next((r for r in map(_finish_reason, parts) if r != "stop"), "stop")
    choice = {
        "index": 0,
        "message": _message(messages),
        # The library reads OpenRouter's reason from the second field, and is strict in the first.
        "finish_reason": "stop" if provider == "openrouter" else reason,
        "native_finish_reason": reason,
    }
    return {
        "id": str(body.get("id") or ""),
        "object": "chat.completion",
        "created": 0,
        "model": str(body.get("model") or ""),
        "provider": str(body.get("provider") or ""),
        "choices": [choice],
        "usage": _usage(_object(body.get("usage"))),
    }


def _finish_reason(choice: dict[str, Any]) -> str:
    """A gateway may say `stop`, and keep its provider's bad news in another field."""
    places = choice, _object(choice.get("provider_specific_fields"))
    if isinstance(given := choice.get("finish_reason"), str) and endings.named(given) != "whole":
        return given
    native = (str(place.get("native_finish_reason") or "") for place in places)
    return next(filter(endings.bad_news, native), "stop")


def _parts(first: dict[str, Any], later: list[Any]) -> list[dict[str, Any]]:
    """The choices that make up the reply. GitHub Copilot gives the text and each call its own.

    A later choice with its own index is another reply, as asked for with `n`, and is left out,
    unless the first announces calls that it does not hold.
    """
    announced = first.get("finish_reason") == "tool_calls" and not _calls(first["message"])
    rest = (c for c in map(_object, later) if announced or c.get("index") == first.get("index"))
    return [first, *rest]


def _calls(message: dict[str, Any]) -> list[Any]:
    calls = message.get("tool_calls") or message.get("function_call") or []
    return calls if isinstance(calls, list) else [calls]


def _message(messages: list[dict[str, Any]]) -> dict[str, Any]:
    """The text and the tool calls of all these messages, and the rest of the first."""
    message, texts = messages[0], (_content(each.get("content")) for each in messages)
    mended = {
        "role": "assistant",
        "content": "\n\n".join(filter(None, texts)),
        "tool_calls": _tool_calls([call for each in messages for call in _calls(each)]) or None,
    }
    for key in ("refusal", *_REASONING):
        if isinstance(message.get(key), str):
            mended[key] = message[key]
    if isinstance(message.get("reasoning_details"), list):  # signed, and must be sent back
        mended["reasoning_details"] = message["reasoning_details"]
    return mended


def _content(content: Any) -> str:
    """The text, from a string or from parts. A part of another type is reasoning or media."""
    match content:
        case None:
            return ""
        case str():
            return content
        case [*parts]:
            return "".join(map(_content, parts))
        case {"type": "text" | "output_text", "text": str(text)}:
            return text
        case {"type": _}:
            return ""
        case {"text": str(text)} if len(content) == 1:
            return text
    return json.dumps(content, ensure_ascii=False)  # a server has parsed an answer that was JSON


def _tool_calls(calls: list[Any]) -> list[dict[str, Any]]:
    mended, ids = [], set()
    for call in map(_object, calls):
        function = _object(call.get("function")) or call
        if not function.get("name"):
            continue
        arguments = function.get("arguments") or {}
        id_ = str(call.get("id") or "")
        mended.append(
            {
                "id": "" if id_ in ids else id_,  # the library makes one up for a blank
                "type": "function",
                "function": {"name": str(function["name"]), "arguments": _arguments(arguments)},
                "extra_content": call.get("extra_content"),  # Gemini's signature
            }
        )
        ids.add(id_)
    return mended


def _arguments(arguments: Any) -> str:
    """JSON text, from arguments that were encoded once, twice or not at all."""
    if not isinstance(arguments, str):
        return json.dumps(arguments, ensure_ascii=False)
    try:
        value = json.loads(arguments.strip() or "null")
    except ValueError:
        return arguments
    return "{}" if value is None else value if isinstance(value, str) else arguments


def _usage(usage: dict[str, Any]) -> dict[str, Any]:
    read = _count(usage.get("prompt_tokens") or usage.get("input_tokens"))
    written = _count(usage.get("completion_tokens") or usage.get("output_tokens"))
    total = _count(usage.get("total_tokens"))
    if not read:
        read = max(total - written, 0)
    written = max(written, total - read)  # some count reasoning only in the total
    mended: dict[str, Any] = {key: n for key, n in usage.items() if type(n) is int}
    for key in "prompt_tokens_details", "completion_tokens_details":
        mended[key] = {name: _count(n) for name, n in _object(usage.get(key)).items()}
    counts = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    return mended | counts


def _count(value: Any) -> int:
    try:
        return max(int(value), 0)
    except (TypeError, ValueError, OverflowError):
        return 0


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
