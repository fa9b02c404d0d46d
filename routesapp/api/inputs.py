"""The bodies and the paging that API clients send."""

from collections.abc import Mapping
from typing import Any, Self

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
    subject: Label | None = None


class Waiting(Input):
    wait: float = Field(0, ge=0, le=300, description="Seconds to wait for the execution to end.")

    @classmethod
    def of(cls, query: Mapping[str, Any]) -> Self:
        """From a query string, whose other parameters are ignored. Raises Invalid."""
        return cls.read({"wait": query.get("wait")})


class Answer(Input):
    pending_id: Label
    approved: StrictBool
    text: str = ""


class PageQuery(Input):
    limit: int = Field(100, ge=1, le=1000)
    cursor: Label | None = Field(None, description="Taken from `next`.")
