"""A server's list of its models, which costs nothing to read."""

import re
from typing import Any

import httpx2

from routesapp.agents.llm.endpoint import Endpoint

Entry = dict[str, Any]

_PATHS = {"anthropic": "/v1/models?limit=1000", "google": "/v1beta/models?pageSize=1000"}


async def fetch(endpoint: Endpoint) -> dict[str, Entry] | None:
    """The models by name, or None if the answer is no such list. Raises httpx2.HTTPError."""
    path = _PATHS.get(endpoint.spec.provider, "/models")
    answer = await endpoint.http.get(endpoint.url + path)
    try:
        body = answer.json()
    except ValueError:
        return None
    match body:
        case {"data": [*entries]} | {"models": [*entries]} | [*entries]:
            named = [entry for entry in entries if isinstance(entry, dict)]
            return {str(e.get("id") or e.get("name")).removeprefix("models/"): e for e in named}
        case {"data": None}:  # Ollama, before any model is pulled
            return {}
    return None


def find(models: dict[str, Entry], name: str) -> Entry | None:
    """The entry for a name, or for one that providers take as the same model."""
    name = name.removeprefix("models/")
    routed = re.sub(r":(nitro|floor|online|exacto)$", "", name)  # OpenRouter's ways to route
    dated = re.compile(re.escape(re.sub(r"-(latest|0)$", "", name)) + r"-\d{8}")  # Anthropic's
    for listed, entry in models.items():
        if (
            listed in (name, routed, f"{name}:latest")
            or name in (entry.get("aliases") or ())
            or dated.fullmatch(listed)
            or (listed.endswith("*") and name.startswith(listed[:-1]))  # LiteLLM's wildcards
        ):
            return entry
    return None


def sole_model(models: dict[str, Entry]) -> Entry | None:
    """The model of a llama.cpp server that has only one, and so answers to any name."""
    match list(models.values()):
        case [{"owned_by": "llamacpp"} as entry] if "status" not in entry:
            return entry
    return None


async def context_window(endpoint: Endpoint) -> int | None:
    """The model's window in tokens, where the list gives it: vLLM, llama.cpp and OpenRouter do."""
    try:
        models = await fetch(endpoint) or {}
    except httpx2.HTTPError:
        return None
    match find(models, endpoint.spec.model_name) or sole_model(models):
        case (
            {"max_model_len": int(tokens)}
            | {"meta": {"n_ctx": int(tokens)}}
            | {"context_length": int(tokens)}
        ):
            return tokens
    return None
