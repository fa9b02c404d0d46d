"""The answers' shapes, for the OpenAPI schema. `routesapp.reports.shapes` makes most of them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from routesapp.models import Status


class Output(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Receipt(Output):
    id: str
    correlation_id: str
    duplicate: bool


class Event(Output):
    id: str
    topic: str
    correlation_id: str
    timestamp: datetime
    payload: Any
    subject: str | None
    actor: str | None
    parent_id: str | None
    hop: int
    source: str | None
    publisher: str | None
    cloud_event: dict[str, Any] | None
    refusal: str | None
    routing_error: str | None
    matched: int | None


class Approval(Output):
    id: str
    prompt: str
    kind: str
    execution_id: str
    agent: str
    skill: str
    input: str
    state: str
    text: str
    by: str | None
    created_at: datetime
    expires_at: datetime
    answered_at: datetime | None
    correlation_id: str
    subject: str | None
    topic: str
    cause: str | None = Field(description="The start of the content of the event that led to it.")
    actor: str | None
    route: str | None
    routed_by: str
    kept_steps: list[str] = Field(description="In a retry: the steps that will not run again.")
    approvers: list[str] = Field(description="Who may answer. Empty: anyone whose role may.")
    unknown_approvers: list[str] = Field(description="Those that name no user, group or key.")
    starters: list[str] = Field(description="With approvers: who started it, and so may not.")
    ask_in: str | None
    refusal: str | None = Field(description="In /api/approvals: why you are not an approver of it.")


class Spent(Output):
    total_tokens: int
    input_tokens: int = Field(description="With the cached ones. 0 if only a total was reported.")
    output_tokens: int
    cached_tokens: int
    cost: float | None = Field(description="US dollars. Null where no price is known.")
    unpriced_tokens: int = Field(description="The tokens that `cost` leaves out.")


class Usage(Spent):
    tool_calls: int
    turns: int


class Used(Output):
    """What counts towards a quota: in its window, or without one in the last hour."""

    executions: int = Field(description="With the turns taken inside recipes.")
    tokens: int
    cost: float | None
    unpriced_tokens: int


class Wait(Output):
    kind: Literal["person", "event", "time"]
    pattern: str | None
    subject: str | None
    since: datetime
    until: datetime


class LatestRetry(Output):
    id: str
    status: Status


class Execution(Output):
    id: str
    status: Status
    reason: str | None
    detail: str
    held_by: str | None = Field(description="The pause or outage that it waits on, in words.")
    summary: str = Field(description="One line: its question, its answer, or an error's cause.")
    skill: str
    agent: str | None
    route: str | None
    routed_by: str
    topic: str | None
    subject: str | None
    event_id: str
    correlation_id: str
    retry_of: str | None
    retry: LatestRetry | None = Field(description="Its latest retry, or the latest of that one's.")
    batch: str | None
    batch_size: int | None
    hop: int
    attempts: int
    text: str
    verdict: str | None
    usage: Usage
    pending: list[Approval]
    waits_for: list[Wait]
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class Retried(Execution):
    message: str = Field(description="What came of the request, in words.")


class RetryPreview(Output):
    keeps: list[str] = Field(description="The finished steps that would not run again.")
    standing: str | None = Field(description="The retry that would be given back, if one stands.")
    replayable: bool = Field(description="Whether its event can be replayed, for a whole new run.")


class GivenEvent(Output):
    event_id: str
    pattern: str
    topic: str | None
    timestamp: datetime | None


class ExecutionInFull(Execution):
    given_events: list[GivenEvent]
    kept_steps: list[str] = Field(description="In a retry: the steps that did not run again.")
    tree: dict[str, Any] | None
    approvals: list[Approval]
    replies: list[dict[str, Any]]


class Trace(Output):
    correlation_id: str
    events: list[Event]
    executions: list[ExecutionInFull]
    truncated: bool


class Count(Output):
    count: int
    exact: bool = Field(description="False if there are more than `count`.")


class BulkPlan(Output):
    count: int
    by_status: dict[str, int]
    note: str = Field(description="What is left out, in words.")
    as_of: datetime


class BulkResult(Output):
    count: int
    dry_run: bool


class OfferedSkill(Output):
    name: str
    description: str
    destructive: bool
    expose: bool


class Failing(Output):
    since: datetime
    cause: str


class AgentState(Output):
    name: str
    kind: str
    description: str
    host: str
    skills: list[OfferedSkill]
    health: Literal["ok", "paused", "unreachable", "faulty", "stuck", "failing"]
    failing: Failing | None = Field(description="Set while its latest work has all failed.")
    paused_at: datetime | None
    paused_by: str | None
    down_since: datetime | None
    down_reason: str | None
    queued: int
    running: int
    pending: int
    concurrency: int
    approvers: list[str]
    unknown_approvers: list[str]
    ask_in: str | None
    quota: dict[str, float | None] | None
    used: Used


class AgentTest(Output):
    ok: bool
    detail: str
    checked: list[str]
    unchecked: list[str]
    advice: list[str]
    skills: list[OfferedSkill]


class Change(Output):
    id: int
    at: datetime
    kind: str
    name: str
    action: str
    by: str
    file: str
    diff: str
    renamed_from: str | None


class EditPlan(Output):
    """What `dryRun` gives."""

    breaks: list[str]
    follows: list[str]


class Problem(Output):
    file: str
    line: int | None
    message: str
    level: Literal["error", "warning"]


class Node(Output):
    name: str
    url: str | None
    elected: bool
    hash: str
    started_at: datetime
    seen_at: datetime


class Workspace(Output):
    hash: str
    loaded_at: datetime
    read_only: bool
    problems: list[Problem]
    nodes: list[Node]  # empty outside a cluster


class Health(Output):
    status: Literal["ok", "degraded", "failing"]
    problems: list[str]
