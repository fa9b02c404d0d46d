"""The keys of `kind: llm`."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator, model_validator

from routesapp.config.agents.base import AgentSpec, Auth, BudgetSpec, Quota
from routesapp.config.spec import Count, Exact, Name, Spec, Url, Variable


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
    implementation = "routesapp.agents.llm.agent:LlmAgent"
    implied_by = "model"

    kind: Literal["llm"] = "llm"
    model: Annotated[str, Field(min_length=1)]
    base_url: Url | None = None
    api_key_env: Variable | None = None
    system_prompt: str = ""
    team: tuple[Name, ...] = ()
    mcp: tuple[McpServer, ...] = ()
    approve_tools: tuple[Exact, ...] = ()
    ask_human: bool = True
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
