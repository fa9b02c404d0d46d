"""What the verbs take and give."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from routesapp.runtime.content import prompt_of

State = Literal["idle", "running", "suspended", "closed"]
Status = Literal["done", "pending", "incomplete", "interrupted", "closed", "timeout", "error"]
QuestionKind = Literal["question", "ask", "skill", "verdict", "tool"]

LONGEST_WAIT = 10**9


class VerbError(Exception):
    """A verb was used in a way that cannot work."""


def check_seconds(seconds: object) -> None:
    if not isinstance(seconds, int | float) or not -math.inf < seconds <= LONGEST_WAIT:
        raise VerbError(f"a time is a number of seconds up to {LONGEST_WAIT:,}, not {seconds!r}")


class StepError(Exception):
    """A `ctx.step` or a `ctx.api` failed.

    Replay cannot rebuild the first exception, so the first run raises this one too.
    """

    def __init__(self, message: str = "", status: int | None = None) -> None:
        super().__init__(message)
        self.status = status  # the HTTP status with which an API refused


class LimitReached(Exception):
    """Ends a turn as `incomplete`."""

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit


@dataclass(frozen=True, slots=True)
class Pending:
    """An agent's question, which `resume` answers."""

    id: str
    prompt: str


@dataclass(frozen=True, slots=True)
class Answer:
    id: str
    approved: bool
    text: str = ""
    by: str | None = None
    expired: bool = False  # nobody answered in time

    def __bool__(self) -> bool:
        """True only if approved, so that `if await ctx.ask(...)` takes no refusal for a yes."""
        return bool(self.approved)


@dataclass(frozen=True, slots=True)
class NewApproval:
    """Something that only a person may answer."""

    kind: QuestionKind
    prompt: str
    agent: str
    skill: str
    input: str = ""
    timeout: float | None = None
    approvers: tuple[str, ...] = ()  # if empty, those of the agent
    ask_in: str | None = None  # likewise
    above: tuple[str, ...] = ()  # the agents that the turn works for, nearest first

    def identity(self) -> dict[str, Any]:
        """What a replay must ask again. Whom it asks, and where, are stored with the approval."""
        asked = ("kind", "prompt", "agent", "skill", "input")
        return {**{name: getattr(self, name) for name in asked}, "timeout": None}


@dataclass(frozen=True, slots=True)
class Result:
    status: Status = "done"
    text: str = ""
    verdict: str | None = None
    pending: Pending | None = None
    limit: str | None = None
    total_tokens: int = 0
    refusal: str | None = None  # on an `error`: the drop reason of the guard that refused the turn
    silent: bool = False  # a recipe returned None
    skipped: bool = False  # it returned ctx.skip(), and is silent too

    @property
    def is_error(self) -> bool:
        return self.status == "error"


@dataclass(frozen=True, slots=True)
class Message:
    sender: str
    text: str


@dataclass(frozen=True, slots=True)
class Transition:
    handle: str
    before: State | None
    after: State
    cause: str
    at: float


@dataclass(frozen=True, slots=True)
class Origin:
    """The first event of a chain."""

    id: str
    topic: str
    subject: str | None
    payload: Any
    cloud_event: dict[str, Any] | None = None  # its attributes, if it arrived as a CloudEvent


@dataclass(frozen=True, slots=True)
class Event:
    """A stored event. To make one for a Rehearsal, give at least its topic."""

    topic: str
    payload: Any = None
    subject: str | None = None
    actor: str | None = None
    id: str = ""
    received_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def content(self) -> str:
        """The payload's `content`, or else all of it as JSON."""
        return prompt_of(self.payload)


@dataclass(frozen=True, slots=True)
class Request:
    skill: str
    topic: str = ""
    subject: str | None = None
    content: str = ""
    payload: Any = None
    correlation_id: str = ""
    origin: Origin | None = None
    execution_id: str = ""
    actor: str | None = None  # who the event says caused it
    events: tuple[Event, ...] = ()  # those of a batch; otherwise the one
