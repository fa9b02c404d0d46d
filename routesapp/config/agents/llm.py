"""The keys of `kind: llm`."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, field_validator, model_validator

from routesapp.config.agents.base import AgentSpec, Auth, BudgetSpec, Quota, Surroundings
from routesapp.config.agents.providers import PROVIDERS
from routesapp.config.errors import KeyPath
from routesapp.config.guards import ALLOWED, CEILING, ONLY_THESE, TO_APPROVE
from routesapp.config.labels import VARIABLE, Label
from routesapp.config.prices import Listing, listing
from routesapp.config.spec import Count, Exact, FreeForm, Matches, Name, Spec, Url, Variable, given

_TOOLS = "Tools and team"
Effort = Literal["minimal", "low", "medium", "high", "xhigh", "max"]

_HAS_COMMAND = {"required": ["command"], "properties": {"command": {"not": {"type": "null"}}}}
_ONE_TRANSPORT: dict[str, Any] = {
    "if": given("url"),
    "then": {"not": {"anyOf": [_HAS_COMMAND, given("args"), given("env")]}},
    "else": {**_HAS_COMMAND, "not": given("command", "auth")},
}
_EXTRA_BODY = {
    "type": "object",
    "required": ["extraBody"],
    "properties": {"extraBody": {"type": "object", "minProperties": 1}},
}
_GOOGLE_WITH_EXTRA_BODY: dict[str, Any] = {
    "required": ["model", "settings"],
    "properties": {"model": {"pattern": "^google:"}, "settings": _EXTRA_BODY},
}


class McpServer(Spec):
    """A tool server: an address, or a program that speaks on its standard streams."""

    model_config = ConfigDict(json_schema_extra=_ONE_TRANSPORT)

    url: Url | None = None
    auth: Auth | None = None
    command: str | None = None
    args: tuple[str, ...] = ()
    env: Annotated[tuple[Variable, ...], ALLOWED] = ()  # the variables that the program may see
    prefix: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$")] | None = None
    # None offers all.
    tools: Annotated[Annotated[tuple[Exact, ...], Field(min_length=1)] | None, ONLY_THESE] = None

    @model_validator(mode="after")
    def _one_transport(self) -> "McpServer":
        if (self.url is None) == (self.command is None):
            raise ValueError('an MCP server has either "url" or "command"')
        if self.url and (self.args or self.env):
            raise ValueError('"args" and "env" go with "command"; a "url" takes "auth"')
        if self.command and self.auth:
            raise ValueError('"auth" goes with "url"; a "command" takes "env"')
        return self

    @property
    def entry_name(self) -> str:
        """What tells it from the agent's other servers, without a part that can hold a secret."""
        return self.command or urlsplit(self.url or "").netloc


class Settings(Spec):
    """What is sent with each request to the model. A key that is left out is the provider's."""

    temperature: Annotated[float | None, Field(ge=0), Label("Temperature")] = None
    max_tokens: Annotated[
        Count | None, Label("Longest reply", "In tokens, with the model's reasoning."), CEILING
    ] = None
    thinking: Annotated[
        bool | Effort | None,
        Label("Thinking", "true, false, or minimal, low, medium, high, xhigh or max."),
    ] = None
    extra_body: Annotated[
        dict[str, FreeForm] | None,
        Label("Extra fields", "YAML, added to the body of each request.", example="top_k: 20"),
    ] = None


class LlmBudgetSpec(BudgetSpec):
    """A model can call tools, or delegate, for ever. These defaults end that."""

    max_turns: Count | None = 100
    max_depth: Annotated[int, Field(ge=0)] | None = 8


class LlmAgentSpec(AgentSpec):
    model_config = ConfigDict(json_schema_extra={"not": _GOOGLE_WITH_EXTRA_BODY})

    title = "LLM agent"
    summary = "A model, with a prompt and tools."
    icon = "sparkle"
    implementation = "routesapp.agents.llm.agent:LlmAgent"
    implied_by = "model"
    unused_skill_keys = ()

    kind: Literal["llm"] = "llm"
    model: Annotated[
        str,
        Field(min_length=1),
        Matches(rf"({'|'.join(PROVIDERS)}):\S+"),
        Label("Model", f"PROVIDER:NAME. The providers are {', '.join(PROVIDERS)}."),
    ]
    base_url: Annotated[
        Url | None, Label("Base URL", "For Ollama, LiteLLM and other such servers.")
    ] = None
    api_key_env: Annotated[Variable | None, Label("API key variable", VARIABLE)] = None
    system_prompt: Annotated[str, Label("System prompt", multiline=True)] = ""
    settings: Annotated[Settings, Label(section="Model settings")] = Settings()
    team: Annotated[
        tuple[Name, ...],
        Label("Team", "The agents that it may delegate to, with commas between.", section=_TOOLS),
        ALLOWED,
    ] = ()
    mcp: Annotated[
        tuple[McpServer, ...],
        Label(
            "MCP servers",
            "A YAML list. A server that is a command can be set only in the file.",
            example="- url: http://127.0.0.1:8001/mcp",
            section=_TOOLS,
        ),
    ] = ()
    approve_tools: Annotated[
        tuple[Exact, ...],
        Label("Tools to approve", "These wait for a person.", section=_TOOLS),
        TO_APPROVE,
    ] = ()
    ask_human: Annotated[bool, Label("May ask a person", section=_TOOLS)] = True
    quota: Quota | None = Quota(executions=1000)
    budget: LlmBudgetSpec = LlmBudgetSpec()

    @field_validator("model")
    @classmethod
    def _names_its_provider(cls, model: str) -> str:
        provider, _, name = model.partition(":")
        if provider in PROVIDERS and re.fullmatch(r"\S+", name):
            return model
        raise ValueError(
            f'give "openai:NAME" or "anthropic:NAME", or another of {", ".join(PROVIDERS)}; for '
            'any other server that speaks OpenAI\'s API, give "openai:NAME" and a baseUrl'
        )

    @model_validator(mode="after")
    def _settings_can_be_sent(self) -> "LlmAgentSpec":
        if self.provider == "google" and self.settings.extra_body:
            raise ValueError('a google: model takes no "extraBody"')
        return self

    @property
    def address(self) -> str:
        return self.model

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc if self.base_url else self.model

    def file_only_values(self) -> Iterator[tuple[KeyPath, object]]:
        for index, server in enumerate(self.mcp):
            if server.command is not None:
                yield ("mcp", index, "command"), server

    def warnings(self, around: Surroundings) -> Iterator[tuple[KeyPath, str]]:
        yield from super().warnings(around)
        for index, member in enumerate(self.team):
            if member not in around.agents:
                yield ("team", index), f'there is no agent named "{member}"'

    @property
    def delegates(self) -> tuple[str, ...]:
        return self.team

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def model_name(self) -> str:
        return self.model.partition(":")[2]

    @property
    def why_unpriced(self) -> str | None:
        if self.price or self.listing():
            return None
        where = " at its baseUrl" if self.base_url else ""
        return f'no price is known for {self.model}{where}; give the agent a "price"'

    def listing(self, name: str | None = None) -> Listing | None:
        """The price table's row for its model, or for another model at the same address."""
        url = self.base_url or PROVIDERS[self.provider].url
        return listing(self.provider, url, name or self.model_name)

    @property
    def key_variable(self) -> str | None:
        """A provider's usual key goes to that provider alone, never to a `baseUrl`."""
        usual = None if self.base_url else PROVIDERS[self.provider].key_variable
        return self.api_key_env or usual
