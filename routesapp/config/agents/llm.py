"""The keys of `kind: llm`."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from routesapp.config.agents.base import AgentSpec, Auth, BudgetSpec, Quota, Surroundings
from routesapp.config.errors import KeyPath
from routesapp.config.labels import VARIABLE, Label
from routesapp.config.spec import Count, Exact, Name, Spec, Url, Variable

_TOOLS = "Tools and team"


class McpServer(Spec):
    """A tool server: an address, or a program that speaks on its standard streams."""

    url: Url | None = None
    auth: Auth | None = None
    command: str | None = None
    args: tuple[str, ...] = ()
    env: tuple[Variable, ...] = ()  # the variables that the program may see

    @model_validator(mode="after")
    def _one_transport(self) -> "McpServer":
        if (self.url is None) == (self.command is None):
            raise ValueError('an MCP server has either "url" or "command"')
        if self.url and (self.args or self.env):
            raise ValueError('"args" and "env" go with "command"; a "url" takes "auth"')
        if self.command and self.auth:
            raise ValueError('"auth" goes with "url"; a "command" takes "env"')
        return self


class LlmBudgetSpec(BudgetSpec):
    """A model can call tools, or delegate, for ever. These defaults end that."""

    max_turns: Count | None = 100
    max_depth: Annotated[int, Field(ge=0)] | None = 8


class LlmAgentSpec(AgentSpec):
    title = "LLM agent"
    summary = "A model, with a prompt and tools."
    icon = "sparkle"
    implementation = "routesapp.agents.llm.agent:LlmAgent"
    implied_by = "model"
    unused_skill_keys = ()

    kind: Literal["llm"] = "llm"
    model: Annotated[str, Field(min_length=1), Label("Model", "openai:NAME or anthropic:NAME.")]
    base_url: Annotated[
        Url | None, Label("Base URL", "For Ollama, LiteLLM and other such servers.")
    ] = None
    api_key_env: Annotated[Variable | None, Label("API key variable", VARIABLE)] = None
    system_prompt: Annotated[str, Label("System prompt", multiline=True)] = ""
    team: Annotated[
        tuple[Name, ...],
        Label("Team", "The agents that it may delegate to, with commas between.", section=_TOOLS),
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
        tuple[Exact, ...], Label("Tools to approve", "These wait for a person.", section=_TOOLS)
    ] = ()
    ask_human: Annotated[bool, Label("May ask a person", section=_TOOLS)] = True
    quota: Quota | None = Quota(executions=1000)
    budget: LlmBudgetSpec = LlmBudgetSpec()

    @field_validator("model")
    @classmethod
    def _names_its_provider(cls, model: str) -> str:
        if not re.fullmatch(r"(openai|anthropic):\S+", model):
            raise ValueError(
                'give "openai:NAME" or "anthropic:NAME"; for Ollama and other servers that '
                'speak OpenAI\'s API, give "openai:NAME" and a baseUrl'
            )
        return model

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
    def key_variable(self) -> str | None:
        """A provider's usual key goes to that provider alone, never to a `baseUrl`."""
        usual = None if self.base_url else f"{self.provider.upper()}_API_KEY"
        return self.api_key_env or usual
