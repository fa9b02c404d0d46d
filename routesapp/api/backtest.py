"""/api/backtest."""

from datetime import datetime
from typing import Literal

from drf_spectacular.utils import extend_schema
from pydantic import Field, JsonValue
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from routesapp.api.resources import parameters
from routesapp.bus.inputs import Input, Moment, moment_of
from routesapp.config.spec import Trigger
from routesapp.registrar import live
from routesapp.reports.outputs import Output
from routesapp.routing import backtest, proposal


class Period(Input):
    since: Moment = Field("7d", description="A time, or an age such as `2h` or `7d`.")

    @property
    def start(self) -> float:
        return min(max(moment_of(self.since), 0), _LAST_MOMENT)


_LAST_MOMENT = 2.0**37  # so far ahead that no event is newer, and still a date


class PatternQuery(Period):
    topic: Trigger = Field(description="The pattern of the route to try.")


class ChangedWorkspace(Period):
    files: dict[str, str] = Field(description="The text of every YAML file, by its path.")
    recipes: dict[str, str] | None = Field(
        None, description="The first 32 hex digits of each recipe's SHA-256, by its path."
    )


class Example(Output):
    id: str
    topic: str
    timestamp: datetime


class PatternBacktest(Output):
    count: int
    since: datetime
    examples: list[Example]


class Difference(Output):
    change: Literal["added", "removed"]
    route: str | None
    skill: str
    agent: str | None
    routed_by: str
    count: int
    examples: list[Example]


class WeakenedGuard(Output):
    kind: str
    name: str
    key: str
    before: JsonValue
    after: JsonValue
    why: str


class ChangedFile(Output):
    kind: Literal["policy", "agent", "source", "route", "channels", "recipe"]
    name: str
    change: Literal["added", "changed", "removed"]
    keys: list[str]


class Comparison(Output):
    weakened: list[WeakenedGuard]
    files: list[ChangedFile]
    since: datetime
    events: int
    changed: int
    changes: list[Difference]


class Backtest(APIView):
    needs = "view_event"  # the POST changes nothing either

    @extend_schema(parameters=parameters(PatternQuery), responses=PatternBacktest)
    def get(self, request: Request) -> Response:
        """How often a route on this pattern would have fired."""
        asked = PatternQuery.read(request.query_params.dict())
        return Response(backtest.backtest_pattern(asked.topic, asked.start))

    @extend_schema(request=ChangedWorkspace, responses=Comparison)
    def post(self, request: Request) -> Response:
        """Compare a changed workspace with the live one, over the stored events."""
        asked, current = ChangedWorkspace.read(request.data), live.current()
        changed = proposal.unpack(asked.files, current.cards)
        return Response(backtest.compare(current, changed, asked.start, asked.recipes))
