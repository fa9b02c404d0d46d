"""`agent.skill.request`: what routing hands the dispatcher."""

from dataclasses import dataclass, field
from typing import NamedTuple

from routesapp.bus.headers import EventHeader
from routesapp.models import Status, moments


@dataclass(slots=True)
class NewExecution:
    cause: EventHeader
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
