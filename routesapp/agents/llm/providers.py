"""Makes pydantic-ai's model for an agent, and its settings. Only the provider in use is imported.

Each provider's client has its own retries and timeouts off, as the dispatcher has those.
"""

import re
from functools import partial
from typing import Any, cast

from pydantic_ai.models import Model, infer_model
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.profiles.openai import OpenAIJsonSchemaTransformer
from pydantic_ai.providers import infer_provider_class
from pydantic_ai.settings import ModelSettings

from routesapp.agents.llm.endpoint import ANTHROPIC_VERSION, NO_KEY, Endpoint
from routesapp.agents.protocol import AgentError
from routesapp.config.agents.llm import LlmAgentSpec

_CHAT_ONLY = re.compile(r"-(search|audio)\b")  # OpenAI's models that the Responses API lacks
_REFUSES_TOOLS = "openai_chat_function_tools_require_reasoning_off"


def make_model(endpoint: Endpoint, *, responses: bool) -> Model:
    """Slow the first time for a provider, so call it in a thread."""
    match endpoint.spec.provider:
        case "anthropic":
            return _anthropic(endpoint)
        case "google":
            return _google(endpoint)
    return _openai_style(endpoint, responses)


def needs_responses(spec: LlmAgentSpec) -> bool:
    """Whether to speak OpenAI's Responses API rather than Chat Completions."""
    if spec.provider == "openai-responses":
        return True
    if spec.provider not in ("openai", "azure"):
        return False
    if spec.provider == "openai" and not spec.base_url:
        return not _CHAT_ONLY.search(spec.model_name)
    # The library knows the members of the gpt-6 family one by one, and all share gpt-5.6's rule.
    like = "gpt-5.6" if spec.model_name.startswith("gpt-6") else spec.model_name
    openai = infer_provider_class("openai")
    profile = openai.model_profile(spec.model_name) or {}
    if not profile.get(_REFUSES_TOOLS):
        profile = openai.model_profile(like) or {}
    thinking = spec.settings.thinking
    if thinking is None or profile.get("thinking_always_enabled"):
        thinking = profile.get("thinking_enabled_by_default", False)
    tools = spec.ask_human or spec.team or spec.mcp or any(skill.verdicts for skill in spec.skills)
    return bool(profile.get(_REFUSES_TOOLS) and thinking and tools)


def settings(spec: LlmAgentSpec, *, responses: bool) -> ModelSettings:
    given = spec.settings.model_dump(exclude_none=True)  # the library has the same names
    if responses:
        given["openai_store"] = False
    if spec.provider == "anthropic":
        # Marks on blocks, as not every gateway knows the newer mark on the whole request.
        given |= {"anthropic_cache_instructions": True, "anthropic_cache_messages": True}
    if spec.model.startswith("openrouter:anthropic/"):
        given["cache"] = True
    return cast(ModelSettings, given)


def _openai_style(endpoint: Endpoint, responses: bool) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel

    spec, url = endpoint.spec, endpoint.url
    if responses and endpoint.is_azure:  # Azure has one Responses route for all deployments
        url = url.partition("/deployments/")[0]
    client = AsyncOpenAI(
        api_key=NO_KEY, base_url=url, http_client=endpoint.http, max_retries=0, timeout=None
    )
    _ = client.responses if responses else client.chat.completions  # imported on first use
    provider = cast(Any, infer_provider_class(spec.provider))(openai_client=client)
    kind: Any
    if responses:
        kind = OpenAIResponsesModel
    elif spec.provider == "openai":
        kind = OpenAIChatModel
    else:
        kind = type(infer_model(spec.model, lambda _: provider))
    model: Model = kind(spec.model_name, provider=provider, profile=partial(_profile, endpoint))
    return model


def _profile(endpoint: Endpoint, known: ModelProfile) -> ModelProfile:
    """What the library knows of a model, with our corrections."""
    spec = endpoint.spec
    # The library would take <think> blocks even out of code in an answer, so reasoning.py reads
    # those. It still needs tags to put around reasoning that came from another provider.
    ours: dict[str, Any] = {"thinking_tags": ("<earlier_reasoning>", "</earlier_reasoning>")}
    if known.get("json_schema_transformer") is OpenAIJsonSchemaTransformer:
        ours["json_schema_transformer"] = None  # it prepares for strict mode, which is off
    if spec.settings.thinking is not None and spec.base_url:
        ours["supports_thinking"] = True  # or it is left out for a name that the library lacks
    if spec.provider == "openai" and not (endpoint.is_azure or known.get("supports_thinking")):
        ours["openai_chat_supports_max_completion_tokens"] = False  # Ollama would ignore it
    return cast(ModelProfile, {**known, **ours})


def _anthropic(endpoint: Endpoint) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    client = AsyncAnthropic(
        api_key=NO_KEY,
        base_url=endpoint.url,
        http_client=endpoint.http,
        default_headers=ANTHROPIC_VERSION,
        max_retries=0,
        timeout=None,
    )
    _ = client.beta.messages  # imported on first use
    provider = AnthropicProvider(anthropic_client=client)
    return AnthropicModel(endpoint.spec.model_name, provider=provider)


def _google(endpoint: Endpoint) -> Model:
    try:
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider
    except ImportError:
        raise AgentError(
            "a google: model needs the extra google: pip install 'agent-patchbay[google]'"
        ) from None

    provider = GoogleProvider(api_key=NO_KEY, base_url=endpoint.url, http_client=endpoint.http)
    return GoogleModel(endpoint.spec.model_name, provider=provider)
