"""/api/graph and /api/spending: what the canvas draws."""

from datetime import datetime
from typing import Literal

from django.conf import settings
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from routesapp.api.backtest import Example
from routesapp.api.resources import Resource
from routesapp.dashboard import graph, samples
from routesapp.models import Approval, Route, Status, moments
from routesapp.models.access import TO_ANSWER, may
from routesapp.models.executions import DROP_REASONS
from routesapp.registrar import live
from routesapp.reports import roster
from routesapp.reports.files import broken_text
from routesapp.reports.outputs import AgentState, Output, Problem, Spent, Used
from routesapp.routing import backtest
from routesapp.runtime.budget import LIMITS

SPENDING_DAYS = 14
UNMATCHED_WINDOW = 7 * 86400
MOST_APPROVALS = 1000  # that are counted

_EDITS = {
    "editRoutes": ("add_route", "change_route", "delete_route"),
    "editAgents": ("add_agent", "change_agent"),
    "addSources": ("add_source",),
}
_CONTROLS = {
    "publish": ("add_event",),
    "controlExecutions": ("control_execution",),
    "pauseAgents": ("pause_agent",),
}


class InFile(Output):
    file: str
    file_hash: str = Field(description="The ETag, without its quotes.")
    broken: bool = Field(description="The file has an error, so its last good version runs.")
    problems: list[str]


class GraphRoute(InFile):
    name: str
    description: str
    topic: str
    skill: str
    agent: str | None
    target: str | None = Field(description="The agent that would get the work, if any.")
    reply: bool
    enabled: bool
    loop: str | None = Field(description="The loop that it is part of, in words.")


class GraphAgent(AgentState, InFile):
    id: int = Field(description="Its id in the admin.")
    outcome_topic: str


class Kind(Output):
    kind: str
    title: str
    summary: str
    icon: str


class SourceKind(Kind):
    topic: str = Field(description="A pattern for the events of every source of this kind.")


class GraphSource(InFile):
    name: str
    kind: str
    enabled: bool
    topic: str


class ImplicitPath(Output):
    routed_by: Literal["channel", "keyword", "subscription"]
    topic: str
    agent: str
    skill: str
    why: str


class SeenTopic(Output):
    topic: str
    count: int = Field(description=f"Among the latest {graph.RECENT_EVENTS:,} events.")
    routed: bool


class WiringGraph(Output):
    routes: list[GraphRoute]
    implicit: list[ImplicitPath]
    agents: list[GraphAgent]
    agent_kinds: list[Kind] = Field(description="The kinds that an agent can be.")
    source_kinds: list[SourceKind] = Field(description="The kinds that a source can be.")
    sources: list[GraphSource]
    seen: list[SeenTopic]
    problems: list[Problem]
    approvals: int = Field(description=f"How many are open, up to {MOST_APPROVALS:,}.")
    statuses: list[Status]
    reasons: list[str]
    read_only: bool
    can: dict[str, bool] = Field(description="What the caller may do.")


class SampleEvent(Output):
    topic: str
    subject: str | None
    payload: str = Field(description="As JSON text.")


class RealEvent(SampleEvent):
    timestamp: datetime


class RouteFile(Output):
    file: str
    text: str = Field(description="Of a broken file, the last good version.")
    broken_text: str | None = Field(description="What a broken file holds on disk.")
    sample: SampleEvent
    latest: RealEvent | None = Field(description="The newest recent event that it matches.")


class UnmatchedTopic(Example):
    count: int


class UnmatchedTopics(Output):
    topics: list[UnmatchedTopic]


class DaySpend(Spent):
    day: str
    tokens: int


class RouteSpend(DaySpend):
    route: str | None


class AgentSpend(DaySpend):
    agent: str | None = Field(description="Null for days that were stored by route alone.")


class WorkspaceQuota(Output):
    quota: dict[str, float | None]
    used: Used


class Spends(Output):
    days: int
    spends: list[RouteSpend]
    by_agent: list[AgentSpend]
    workspace: WorkspaceQuota | None


class Graph(APIView):
    needs = "view_route"

    @extend_schema(responses=WiringGraph)
    def get(self, request: Request) -> Response:
        """Get the wiring, each agent's state and the topics in recent traffic, in one call."""
        waiting = Approval.objects.filter(state=Approval.State.OPEN)
        return Response(
            {
                **graph.describe(live.refresh()),
                "approvals": waiting[:MOST_APPROVALS].count(),
                "statuses": Status.values,
                "reasons": [*DROP_REASONS, *LIMITS.values()],
                "readOnly": settings.PATCHBAY_WORKSPACE_READONLY,
                "can": _abilities(request),
            }
        )


class RouteFiles(Resource):
    needs = "view_route"
    lookup_field = "name"

    @extend_schema(responses=RouteFile)
    def retrieve(self, request: Request, name: str) -> Response:
        """Get a route's YAML, and events to test it with."""
        row = self.one(Route.objects.all())
        texts = {"file": row.file, "text": row.text, "brokenText": broken_text(row)}
        sample = samples.sample(row.spec, live.current())
        return Response({**texts, "sample": sample, "latest": samples.latest(row.spec)})


class Unmatched(APIView):
    needs = "view_event"

    @extend_schema(responses=UnmatchedTopics)
    def get(self, request: Request) -> Response:
        """Get the latest event of each topic of the last 7 days that starts nothing."""
        since = moments.now() - UNMATCHED_WINDOW
        return Response({"topics": backtest.unmatched(live.current(), since)})


class Spending(APIView):
    needs = "view_execution"

    @extend_schema(responses=Spends)
    def get(self, request: Request) -> Response:
        """Get the tokens and cost of each route and agent on each of the last 14 UTC days."""
        return Response(
            {
                "days": SPENDING_DAYS,
                "spends": roster.spending(SPENDING_DAYS),
                "byAgent": roster.spending(SPENDING_DAYS, by="agent"),
                "workspace": roster.workspace_quota(live.current()),
            }
        )


def _abilities(request: Request) -> dict[str, bool]:
    refused = _EDITS if settings.PATCHBAY_WORKSPACE_READONLY else {}
    return {
        ability: ability not in refused
        and all(request.user.has_perm(f"routesapp.{codename}") for codename in codenames)
        for ability, codenames in (_EDITS | _CONTROLS).items()
    } | {"answerApprovals": may(request.user, TO_ANSWER)}
