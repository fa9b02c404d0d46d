"""routes.d/*.yaml"""

from typing import Annotated

from pydantic import Field

from routesapp.config.spec import FreeForm, Name, SkillName, Spec, Topic, Trigger


class When(Spec):
    topic: Trigger


class Then(Spec):
    skill: SkillName
    agent: Name | None = None
    reply: bool = True


class Sample(Spec):
    """The event that the canvas offers as a test of the route."""

    topic: Topic | None = None
    subject: Annotated[str, Field(max_length=500)] | None = None
    payload: FreeForm = None


class RouteSpec(Spec):
    name: Name
    description: str = ""
    when: When
    then: Then
    enabled: bool = True
    sample: Sample | None = None
