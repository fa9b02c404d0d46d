"""The keys that agents of every kind share."""

from collections import Counter
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator, model_validator

from routesapp.config.spec import Count, Exact, Name, Seconds, SkillName, Spec, Trigger, Variable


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
    """What agents of every kind have.

    A kind's subclass adds its keys and sets the traits below. Other code asks a trait, and never
    compares `kind` with a name.
    """

    implementation: ClassVar[str]  # "module:Class" of its Agent, imported when first used
    implied_by: ClassVar[str | None] = None  # a key that gives this kind to a file with no `kind`
    single_call: ClassVar[bool] = False  # a turn is one outbound call at a time, and spawns nothing
    is_recipe: ClassVar[bool] = False  # it is the workspace's own Python, which can block or crash
    has_card: ClassVar[bool] = False  # it announces its skills when it is probed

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

    @property
    def delegates(self) -> tuple[str, ...]:
        """The agents that its file lets it hand work to."""
        return ()
