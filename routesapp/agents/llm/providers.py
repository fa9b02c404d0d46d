"""Each provider's client, with its own retries and timeouts off. Only the one in use is loaded."""

from collections.abc import Callable
from dataclasses import dataclass

import httpx2
from pydantic_ai.models import Model

NO_KEY = "none"  # the clients insist on a key; the real one is added as each request leaves


@dataclass(frozen=True)
class Provider:
    base_url: str
    models_path: str  # a listing that costs nothing, to try the key on
    headers: Callable[[str], dict[str, str]]
    model: Callable[[str, str, httpx2.AsyncClient], Model]


def _openai(name: str, base_url: str, http: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    client = AsyncOpenAI(
        api_key=NO_KEY, base_url=base_url, http_client=http, max_retries=0, timeout=None
    )
    _ = client.chat.completions  # loads on first use, which must not be on the event loop
    return OpenAIChatModel(name, provider=OpenAIProvider(openai_client=client))


def _anthropic(name: str, base_url: str, http: httpx2.AsyncClient) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    client = AsyncAnthropic(
        api_key=NO_KEY, base_url=base_url, http_client=http, max_retries=0, timeout=None
    )
    _ = client.beta.messages
    return AnthropicModel(name, provider=AnthropicProvider(anthropic_client=client))


def _bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"}


PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", "/models", _bearer, _openai),
    "anthropic": Provider(
        "https://api.anthropic.com",
        "/v1/models",
        # Both, as the client has put NO_KEY in one of them, and gateways differ in which they read.
        lambda key: {"X-API-Key": key, **_bearer(key), "Anthropic-Version": "2023-06-01"},
        _anthropic,
    ),
}
