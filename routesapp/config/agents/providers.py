"""The prefixes that `model` takes, each with its provider's usual address and key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    key_variable: str
    url: str | None = None
    url_variable: str | None = None  # holds the address, for a server that its user runs
    needs_key: bool = True


_OPENAI = Provider("OPENAI_API_KEY", "https://api.openai.com/v1")

PROVIDERS = {
    "openai": _OPENAI,
    "openai-responses": _OPENAI,
    "anthropic": Provider("ANTHROPIC_API_KEY", "https://api.anthropic.com"),
    "azure": Provider("AZURE_OPENAI_API_KEY", url_variable="AZURE_OPENAI_ENDPOINT"),
    "cerebras": Provider("CEREBRAS_API_KEY", "https://api.cerebras.ai/v1"),
    "deepseek": Provider("DEEPSEEK_API_KEY", "https://api.deepseek.com"),
    "fireworks": Provider("FIREWORKS_API_KEY", "https://api.fireworks.ai/inference/v1"),
    "google": Provider("GOOGLE_API_KEY", "https://generativelanguage.googleapis.com"),
    "moonshotai": Provider("MOONSHOTAI_API_KEY", "https://api.moonshot.ai/v1"),
    "ollama": Provider(
        "OLLAMA_API_KEY", "http://127.0.0.1:11434/v1", "OLLAMA_BASE_URL", needs_key=False
    ),
    "openrouter": Provider("OPENROUTER_API_KEY", "https://openrouter.ai/api/v1"),
    "together": Provider("TOGETHER_API_KEY", "https://api.together.xyz/v1"),
    "vllm": Provider("VLLM_API_KEY", url_variable="VLLM_BASE_URL", needs_key=False),
    "zai": Provider("ZAI_API_KEY", "https://api.z.ai/api/paas/v4"),
}
