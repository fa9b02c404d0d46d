"""/api/explain."""

from typing import Self

from drf_spectacular.utils import extend_schema
from pydantic import Field, model_validator
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from routesapp.api.resources import parameters
from routesapp.bus.inputs import Input, Label, Topic
from routesapp.models import Event, Status
from routesapp.registrar import live
from routesapp.reports.outputs import Output
from routesapp.routing.explain import explain_event, explain_topic


class ExplainQuery(Input):
    topic: Topic | None = Field(None, description="What an event on this topic would start now.")
    content: str | None = Field(None, description="With `topic`: the text that keywords look at.")
    event: Label | None = Field(None, description="In place of `topic`: a stored event's id.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.topic is None) == (self.event is None):
            raise ValueError('give either "topic" or "event"')
        return self


class Match(Output):
    route: str | None
    skill: str
    agent: str | None
    routed_by: str
    guard: str | None = Field(description="What holds it back, in words.")
    execution_id: str | None
    status: Status | None


class EndedWait(Output):
    execution_id: str
    pattern: str
    why: str


class Miss(Output):
    route: str | None
    why: str
    execution_id: str | None


class Explanation(Output):
    topic: str
    event_id: str | None
    matches: list[Match]
    misses: list[Miss]
    more_misses: int = Field(description="How many less likely ones are left out.")
    waits: list[EndedWait] = Field(description="The recipes' waits that it ended, or would end.")


class Explain(APIView):
    needs = "view_event"

    @extend_schema(parameters=parameters(ExplainQuery), responses=Explanation)
    def get(self, request: Request) -> Response:
        """What fires for a topic or a past event and, for each near miss, why not."""
        asked = ExplainQuery.read(request.query_params.dict())
        if asked.topic:
            return Response(explain_topic(live.current(), asked.topic, asked.content))
        if (event := Event.objects.filter(id=asked.event or "").first()) is None:
            raise NotFound(f'No event has the id "{asked.event}".')
        return Response(explain_event(live.current(), event))
