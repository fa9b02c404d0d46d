"""`agent.skill.request`: what routing hands the dispatcher."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from routesapp.bus import sql
from routesapp.models import Status, moments


class Cause(NamedTuple):
    """What routing and the guards need of an event. The fields are columns of its table."""

    id: str
    topic: str
    correlation_id: str
    subject: str | None
    actor: str | None
    received_at: float
    parent_id: str | None
    hop: int
    quiet: bool
    source: str | None
    reply_to: str | None
    own: bool
    refusal: str | None

    def content(self) -> str | None:
        """Read only when needed, as a payload may be megabytes."""
        [(text,)] = sql.query("SELECT payload_json FROM routesapp_event WHERE id = %s", [self.id])
        return content_of(json.loads(text))


def content_of(payload: Any) -> str | None:
    content = payload.get("content") if isinstance(payload, dict) else None
    return content if isinstance(content, str) else None


def prompt_of(payload: Any) -> str:
    content = content_of(payload)
    return json.dumps(payload, ensure_ascii=False) if content is None else content


@dataclass(slots=True)
class SkillRequest:
    cause: Cause
    skill: str
    agent: str | None
    routed_by: str
    route: str | None = None
    replies: bool = False
    speaks: bool = False  # a new message, which may answer an agent's question
    id: str = field(default_factory=moments.new_id)

    # What the guards make of it.
    status: str = Status.QUEUED.value
    reason: str | None = None
    detail: str = ""
    run_at: float | None = None
    burst_at: float | None = None


class Drop(NamedTuple):
    reason: str
    detail: str
