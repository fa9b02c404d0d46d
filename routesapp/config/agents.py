"""agents.d/*.yaml"""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator, model_validator

from routesapp.config.spec import (
    Count,
    Exact,
    Name,
    Seconds,
    SkillName,
    Spec,
    Trigger,
    Url,
    Variable,
)


class Skill(Spec):
    name: SkillName
    description: str = ""
    keywords: tuple[Exact, ...] = ()
    destructive: bool = False
    prompt: str = ""
    verdicts: tuple[Exact, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _plain_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class Auth(Spec):
    scheme: Literal["bearer", "apiKey"] = "bearer"
    credentials_env: Variable


class Quota(Spec):
    executions: Count | None = None
    tokens: Count | None = None
    window: Seconds = 3600


class BudgetSpec(Spec):
    max_turns: Count | None = None
    max_tokens: Count | None = None
    max_tool_calls: Annotated[int, Field(ge=0)] | None = None
    max_wall_ms: Count | None = None
    max_children: Annotated[int, Field(ge=0)] | None = None
    max_concurrent: Count | None = None
    max_depth: Annotated[int, Field(ge=0)] | None = None


class AgentSpec(Spec):
    """What agents of every kind have."""

    name: Name
    kind: str
    description: str = ""
    skills: tuple[Skill, ...] = ()
    subscribes_to: tuple[Trigger, ...] = ()
    timeout: Seconds = 300
    retries: Annotated[int, Field(ge=0, le=100)] = 5
    concurrency: Annotated[int, Field(ge=1, le=10_000)] = 32
    max_age: Seconds = 86400
    quota: Quota | None = None
    conversation: Literal["subject"] | None = None
    budget: BudgetSpec = BudgetSpec()

    @field_validator("skills")
    @classmethod
    def _each_once(cls, skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
        for name, count in Counter(skill.name for skill in skills).items():
            if count > 1:
                raise ValueError(f'"{name}" is listed twice')
        return skills


class HttpAgentSpec(AgentSpec):
    kind: Literal["http"] = "http"
    url: Url
    auth: Auth | None = None


class A2aAgentSpec(AgentSpec):
    kind: Literal["a2a"] = "a2a"
    url: Url
    auth: Auth | None = None
    quota: Quota | None = Quota(executions=1000)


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
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def key_variable(self) -> str | None:
        """A provider's usual key goes to that provider alone, never to a `baseUrl`."""
        usual = None if self.base_url else f"{self.provider.upper()}_API_KEY"
        return self.api_key_env or usual


def _entry(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*:[A-Za-z_][A-Za-z0-9_]*", text):
        raise ValueError('give file:function, as in "review:run" for run() in recipes/review.py')
    return text


class PythonAgentSpec(AgentSpec):
    kind: Literal["python"] = "python"
    entry: Annotated[str, AfterValidator(_entry)]


AGENT_KINDS: dict[str, type[AgentSpec]] = {
    "http": HttpAgentSpec,
    "a2a": A2aAgentSpec,
    "llm": LlmAgentSpec,
    "python": PythonAgentSpec,
}
