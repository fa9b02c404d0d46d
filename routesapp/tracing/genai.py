"""The attributes and messages of OpenTelemetry's GenAI semantic conventions."""

from typing import Any
from urllib.parse import urlsplit

from routesapp.reports.transcripts.dialogue import Exchange, ToolCall
from routesapp.runtime.spent import Spent
from routesapp.tracing.spans import LONGEST_CONTENT, LONGEST_TEXT, Attributes

Message = dict[str, Any]

# The providers that the conventions name otherwise than an agent's file does.
_PROVIDERS = {
    "azure": "azure.ai.openai",
    "google": "gcp.gemini",
    "moonshotai": "moonshot_ai",
    "openai-responses": "openai",
}


def provider_of(model: str) -> str:
    prefix = model.partition(":")[0]
    return _PROVIDERS.get(prefix, prefix)


def request(begun: dict[str, Any]) -> Attributes:
    """Of a request to a model, from the note that `running.traced_calls` made as it began."""
    model = begun.get("model") or ""
    return {
        "gen_ai.operation.name": "generate_content" if model.startswith("google:") else "chat",
        "gen_ai.provider.name": provider_of(model) or None,
        "gen_ai.request.model": model.partition(":")[2] or None,
        "gen_ai.request.temperature": begun.get("temperature"),
        "gen_ai.request.max_tokens": begun.get("maxTokens"),
        **server(begun.get("host")),
    }


def server(host: str | None) -> Attributes:
    address = urlsplit(f"//{host or ''}")
    return {"server.address": address.hostname, "server.port": address.port}


def response(exchange: Exchange) -> Attributes:
    [reply] = exchange.said.get("messages") or [{}]
    reason = finish_reason(exchange)
    return {
        "gen_ai.response.id": reply.get("provider_response_id"),
        "gen_ai.response.model": reply.get("model_name"),
        "gen_ai.response.finish_reasons": reason and [reason],
        "gen_ai.usage.cache_creation.input_tokens": (
            reply.get("usage", {}).get("cache_write_tokens") or None
        ),
        **usage(Spent.load(exchange.said)),
    }


def finish_reason(exchange: Exchange) -> str | None:
    """A whole reply is stored as "stop", whether or not it calls tools."""
    [reply] = exchange.said.get("messages") or [{}]
    stored: str | None = reply.get("finish_reason")
    return "tool_call" if stored == "stop" and exchange.calls else stored


def usage(spent: Spent) -> Attributes:
    """Only the span of the call that spent it has this, so a sum over a trace counts it once."""
    is_split = spent.input_tokens or spent.output_tokens
    return {
        "gen_ai.usage.input_tokens": spent.input_tokens if is_split else None,
        "gen_ai.usage.output_tokens": spent.output_tokens if is_split else None,
        "gen_ai.usage.cache_read.input_tokens": spent.cached_tokens or None,
        "patchbay.usage.total_tokens": spent.total_tokens or None,
        "patchbay.usage.cost": spent.shown()["cost"],
    }


def text_parts(text: str | None) -> list[dict[str, Any]]:
    return [{"type": "text", "content": text}] if text else []


def from_user(text: str) -> Message:
    return {"role": "user", "parts": text_parts(text)}


def from_agent(text: str, finish_reason: str) -> Message:
    return {"role": "assistant", "parts": text_parts(text), "finish_reason": finish_reason}


def from_model(exchange: Exchange) -> Message:
    thought = exchange.written("thinking")
    parts = [{"type": "reasoning", "content": thought}] if thought else []
    parts += text_parts(exchange.written("text"))
    calls = [
        {"type": "tool_call", "id": call.id, "name": call.name, "arguments": call.arguments}
        for call in exchange.calls
    ]
    return {"role": "assistant", "parts": [*parts, *calls]}


def from_tool(call: ToolCall) -> Message:
    part = {"type": "tool_call_response", "id": call.id, "response": call.result}
    return {"role": "tool", "parts": [part]}


def latest(messages: list[Message]) -> list[Message]:
    """As many of the last messages as surely fit in one attribute, and at least one."""
    room, kept = LONGEST_CONTENT // 2, 0
    for message in reversed(messages):
        room -= sum(min(len(str(part)), LONGEST_TEXT) for part in message["parts"]) + 50
        if room < 0:
            break
        kept += 1
    return messages[-max(kept, 1) :]
