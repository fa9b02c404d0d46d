"""The bodies and the paging that API clients send."""

from typing import Any

from pydantic import Field, StrictBool

from routesapp.bus.inputs import Input, Label, Topic
from routesapp.config.spec import Name, SkillName


class NewEvent(Input):
    topic: Topic
    payload: Any = Field(None, description="Any JSON. Left out, it is `{}`.")
    id: Label | None = Field(None, description="Sent again by the same caller, it runs nothing.")
    correlation_id: Label | None = None
    parent_id: Label | None = Field(None, description="The execution that caused this event.")
    subject: Label | None = None
    actor: Label | None = None


class DirectRequest(Input):
    skill: SkillName
    agent: Name | None = None
    payload: Any = Field(None, description="Any JSON. Left out, it is `{}`.")


class Answer(Input):
    pending_id: Label
    approved: StrictBool
    text: str = ""


class PageQuery(Input):
    limit: int = Field(100, ge=1, le=1000)
    cursor: Label | None = Field(None, description="Taken from `next`.")
