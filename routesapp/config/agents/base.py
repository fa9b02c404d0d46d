"""The keys that agents of every kind share, and the traits that each kind declares."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator, ConfigDict, Field, field_validator, model_validator
from pydantic.alias_generators import to_camel

from routesapp.config.errors import KeyPath
from routesapp.config.guards import (
    APPROVAL,
    CEILING,
    ONLY_THESE_PEOPLE,
    PERIOD,
    PERMISSION,
    PRICE,
    Guard,
)
from routesapp.config.labels import DESCRIPTION, NAME, VARIABLE, Label, label_of
from routesapp.config.prices import Dollars, Price
from routesapp.config.spec import (
    Count,
    Exact,
    Matches,
    Name,
    Seconds,
    SkillName,
    Spec,
    Trigger,
    Variable,
)
from routesapp.runtime.approvers import (
    APPROVER,
    MOST_APPROVERS,
    PLACE,
    check_approver,
    check_ask_in,
)

Approver = Annotated[str, BeforeValidator(check_approver), Matches(APPROVER)]
AskIn = Annotated[str, BeforeValidator(check_ask_in), Matches(PLACE.pattern)]
CountOrZero = Annotated[int, Field(ge=0)]
Concurrency = Annotated[int, Field(ge=1, le=10_000), CEILING]

LONGEST_TOOL_NAME = 64

_MEMORY, _CALLS, _APPROVALS = "Subscriptions and memory", "Calls", "Approvals"
_ASKED_ELSEWHERE = Guard(
    lambda old, new: new not in (None, old), "approvals are asked in another channel"
)


_TOOL_NAME = r"(?!_)(?!.*__)[A-Za-z0-9_.-]+"
_TRUE = {"anyOf": [{"enum": [True, 1]}, {"type": "string", "pattern": "^([tTyY1]|[oO][nN])"}]}
_EXPOSED_NAMES_A_TOOL: dict[str, Any] = {
    "if": {"required": ["expose"], "properties": {"expose": _TRUE}},
    "then": {"properties": {"name": {"pattern": f"^{_TOOL_NAME}$"}}},
}


class Skill(Spec):
    model_config = ConfigDict(json_schema_extra=_EXPOSED_NAMES_A_TOOL)

    name: Annotated[SkillName, Label("Name", example="A new skill")]
    description: Annotated[str, DESCRIPTION] = ""
    keywords: Annotated[tuple[Exact, ...], Label("Keywords", example="With commas between")] = ()
    verdicts: Annotated[tuple[Exact, ...], Label("Verdicts", example="With commas between")] = ()
    prompt: Annotated[str, Label("Prompt", multiline=True)] = ""
    destructive: Annotated[bool, Label("Destructive", "A person approves each call."), APPROVAL] = (
        False
    )
    expose: Annotated[
        bool, Label("Exposed", "MCP clients and callers may start it."), PERMISSION
    ] = False

    @model_validator(mode="before")
    @classmethod
    def _plain_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) or type(data) in (int, float) else data

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        whole = handler(schema)
        return {"anyOf": [handler.resolve_ref_schema(whole)["properties"]["name"], whole]}

    @property
    def entry_name(self) -> str:
        return self.name

    @model_validator(mode="after")
    def _can_name_a_tool(self) -> Self:
        """The rule on underscores keeps the tools of two agents from having one name."""
        if self.expose and not re.fullmatch(_TOOL_NAME, self.name):
            raise ValueError(
                f'"{self.name}" is exposed, so its name takes only ASCII letters, digits, dots, '
                "hyphens and single underscores, and does not start with an underscore"
            )
        return self

    def tool_name(self, agent: str) -> str:
        return f"{agent}__{self.name}"


class Auth(Spec):
    credentials_env: Annotated[Variable, Label("Token variable", VARIABLE, example="MY_TOKEN")]
    scheme: Annotated[
        Literal["bearer", "apiKey"],
        Label("Send it as", choices={"bearer": "Authorization: Bearer", "apiKey": "X-API-Key"}),
    ] = "bearer"


class Quota(Spec):
    executions: Annotated[Count | None, Label("Executions", example="No limit")] = None
    tokens: Annotated[Count | None, Label("Tokens", example="No limit")] = None
    cost: Annotated[Dollars | None, Label("Cost", "US dollars.", example="No limit")] = None
    window: Annotated[Seconds, Label("Window", "Seconds."), PERIOD] = 3600


class BudgetSpec(Spec):
    max_turns: Annotated[Count | None, Label("Turns")] = None
    max_tokens: Annotated[Count | None, Label("Tokens")] = None
    max_cost: Annotated[Dollars | None, Label("Cost", "US dollars.")] = None
    max_tool_calls: Annotated[CountOrZero | None, Label("Tool calls")] = None
    max_wall_ms: Annotated[Count | None, Label("Time", "Milliseconds.")] = None
    max_children: Annotated[CountOrZero | None, Label("Children")] = None
    max_concurrent: Annotated[Count | None, Label("Children at once")] = None
    max_depth: Annotated[CountOrZero | None, Label("Depth")] = None
    max_emits: Annotated[CountOrZero | None, Label("Events and messages")] = None
    max_steps: Annotated[CountOrZero | None, Label("Steps")] = None


class Surroundings(NamedTuple):
    """What else the workspace holds, for an agent to check its file against."""

    root: Path
    agents: Container[str]
    recipes: Container[str]  # the names of the modules in recipes/


class AgentSpec(Spec):
    """What agents of every kind have.

    A kind's subclass adds its keys, sets the traits below and overrides the methods that it needs.
    Other code asks a trait, and never compares `kind` with a name.
    """

    title: ClassVar[str]  # what the faces call the kind, such as "HTTP agent"
    summary: ClassVar[str]  # one short sentence, for someone who is choosing a kind
    icon: ClassVar[str] = "robot"  # one of the pictures in static/canvas/parts/icons.js
    implementation: ClassVar[str]  # "module:Class" of its Agent, imported when first used
    implied_by: ClassVar[str | None] = None  # a key that gives this kind to a file with no `kind`
    single_call: ClassVar[bool] = False  # a turn is one outbound call at a time, and spawns nothing
    opens_with_request: ClassVar[bool] = False  # its Agent is also an OpensWithRequest
    is_recipe: ClassVar[bool] = False  # it is the workspace's own Python, which can block or crash
    has_card: ClassVar[bool] = False  # it announces its skills when it is probed
    unused_skill_keys: ClassVar[tuple[str, ...]] = ("verdicts", "prompt")  # admin leaves them out

    name: Annotated[Name, NAME]
    kind: str
    description: Annotated[str, DESCRIPTION] = ""
    skills: tuple[Skill, ...] = ()
    subscribes_to: Annotated[
        tuple[Trigger, ...],
        Label(
            "Subscribes to",
            "Topics that reach it with no route.",
            example="alerts.#",
            section=_MEMORY,
        ),
    ] = ()
    approvers: Annotated[
        tuple[Approver, ...],
        Field(max_length=MOST_APPROVERS),
        ONLY_THESE_PEOPLE,
        Label(
            "Approvers",
            "Who may answer its questions and approvals. Empty: anyone whose role may.",
            example="alice, group:release, slack:U012AB",
            section=_APPROVALS,
        ),
    ] = ()
    ask_in: Annotated[
        AskIn | None,
        _ASKED_ELSEWHERE,
        Label(
            "Ask in",
            "A Slack source and a channel's id, where they are asked with buttons.",
            example="slack/C0123",
            section=_APPROVALS,
        ),
    ] = None
    timeout: Annotated[
        Seconds, Label("Timeout", "Seconds, for one call.", section=_CALLS), CEILING
    ] = 300
    retries: Annotated[
        int,
        Field(ge=0, le=100),
        Label("Retries", "After the first attempt.", section=_CALLS),
        CEILING,
    ] = 5
    concurrency: Annotated[
        Concurrency, Label("Concurrency", "Calls at the same time.", section=_CALLS)
    ] = 32
    max_age: Annotated[
        Seconds,
        Label("Longest wait", "Seconds. Older work is dropped as expired.", section=_CALLS),
        CEILING,
    ] = 86400
    quota: Annotated[Quota | None, Label(section="Quota"), CEILING] = None
    price: Annotated[Price | None, Label(section="Price"), PRICE] = None
    conversation: Annotated[
        Literal["subject"] | None,
        Label(
            "Conversation",
            "In a conversation, executions run in order and share their history.",
            choices={"": "None", "subject": "One for each subject"},
            section=_MEMORY,
        ),
    ] = None
    budget: Annotated[BudgetSpec, Label(section="Budget for each execution"), CEILING] = (
        BudgetSpec()
    )

    @field_validator("skills")
    @classmethod
    def _each_once(cls, skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
        for name, count in Counter(skill.name for skill in skills).items():
            if count > 1:
                raise ValueError(f'"{name}" is listed twice')
        return skills

    @property
    def address(self) -> str:
        """What the file says it is: a URL, a model, a function. Admin searches by it."""
        return ""

    @property
    def host(self) -> str:
        """The address as the roster shows it, without any part that can hold a secret."""
        return self.address

    @property
    def delegates(self) -> tuple[str, ...]:
        """The agents that its file lets it hand work to."""
        return ()

    @property
    def why_unpriced(self) -> str | None:
        """Why its calls will have no cost, if its file is enough to tell."""
        return None

    @classmethod
    def file_only_keys(cls) -> list[str]:
        return [key for key in cls.model_fields if label_of(cls, key).file_only]

    def file_only_values(self) -> Iterator[tuple[KeyPath, object]]:
        """Each setting that decides which program runs, and where in the file it is.

        An edit from admin or the API is refused if it gives one that the file did not.
        """
        for key in self.file_only_keys():
            yield (to_camel(key),), (key, getattr(self, key, None))

    def missing_from_machine(self, workspace: Path) -> Iterator[tuple[KeyPath, str]]:
        """The programs and folders that it needs and does not find. Asked at each rescan."""
        yield from ()

    def warnings(self, around: Surroundings) -> Iterator[tuple[KeyPath, str]]:
        """What is valid in this file but will not work, and the key that each is about."""
        yield from self.missing_from_machine(around.root)
        for index, skill in enumerate(self.skills):
            if skill.expose and len(tool := skill.tool_name(self.name)) > LONGEST_TOOL_NAME:
                too_long = f"many models refuse a name of over {LONGEST_TOOL_NAME} characters"
                yield ("skills", index), f'its tool is "{tool}", and {too_long}'
        if self.quota and self.quota.model_fields_set == {"window"}:
            yield ("quota",), 'a "window" alone is no limit; add "executions", "tokens" or "cost"'
