"""/api/routes, /api/agents, /api/sources, and the workspace as a whole."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import Any

from django.conf import settings
from django.db.models import Q
from drf_spectacular import utils
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from routesapp.agents.protocol import AgentError, Findings
from routesapp.api.file_resource import Files
from routesapp.api.pages import filters_of
from routesapp.api.resources import Resource, parameters
from routesapp.bus.inputs import Input
from routesapp.config.agents import AGENT_KINDS, AgentSpec
from routesapp.config.routes import RouteSpec
from routesapp.config.sources import SOURCE_KINDS
from routesapp.executions import controls
from routesapp.models import Agent, Change, Member, Route, Source, moments
from routesapp.registrar import live
from routesapp.reports import outputs, roster, shapes
from routesapp.reports.changes import history_of
from routesapp.reports.failing import failing_agents
from routesapp.reports.filters import ChangeFilter
from routesapp.running import probes

_IF_MATCH = OpenApiParameter("If-Match", str, "header", description="The ETag that you read.")
_IF_NEW = OpenApiParameter("If-None-Match", str, "header", description="`*` never replaces.")
_DRY_RUN = OpenApiParameter(
    "dryRun", bool, description="Change nothing, and answer 202 with what depends on it."
)
_EDIT = [_IF_MATCH, _DRY_RUN]


def _documented(document: Any) -> Callable[[Any], Any]:
    saved = {200: document, 202: outputs.EditPlan}
    patch = {"application/json": {"type": "object"}}
    return utils.extend_schema_view(
        list=extend_schema(responses=document),
        retrieve=extend_schema(responses=document),
        create=extend_schema(
            parameters=[*_EDIT, _IF_NEW],
            request=document,
            responses={**saved, 201: document},
        ),
        update=extend_schema(parameters=_EDIT, request=document, responses=saved),
        partial_update=extend_schema(parameters=_EDIT, request=patch, responses=saved),
        destroy=extend_schema(parameters=_EDIT, responses={202: outputs.EditPlan, 204: None}),
    )


def _any_of(name: str, kinds: Iterable[Any]) -> Any:
    return utils.PolymorphicProxySerializer(name, list(kinds), resource_type_field_name=None)


@_documented(RouteSpec)
class Routes(Files):
    model = Route


@_documented(_any_of("Source", SOURCE_KINDS.values()))
class Sources(Files):
    model = Source


@_documented(_any_of("Agent", AGENT_KINDS.values()))
class Agents(Files):
    model = Agent

    @extend_schema(request=None, responses=outputs.AgentState)
    @action(["POST"], detail=True, needs="pause_agent")
    def pause(self, request: Request, name: str) -> Response:
        """Hold an agent's work in its queue. Calls in flight finish."""
        controls.pause(_agent(name).name, by=str(request.user))
        return _state(name)

    @extend_schema(request=None, responses=outputs.AgentState)
    @action(["POST"], detail=True, needs="pause_agent")
    def resume(self, request: Request, name: str) -> Response:
        """Let a paused agent work again."""
        controls.resume(_agent(name).name)
        return _state(name)

    @extend_schema(request=None, responses=outputs.AgentTest)
    @action(["POST"], detail=True, needs="pause_agent")
    def test(self, request: Request, name: str) -> Response:
        """Check what can be checked without giving the agent work, and say what that was."""
        return Response(outcome_of_test(_agent(name)))


def outcome_of_test(agent: AgentSpec) -> dict[str, Any]:
    try:
        found = probes.try_agent(agent)
        if failing := failing_agents().get(agent.name):
            why = f"It shows as failing until work succeeds. The last error: {failing['cause']}"
            found = replace(found, advice=[*found.advice, why])
        said = [f"{agent.name} can be reached.", *found.checked, *found.unchecked, *found.advice]
        ok, detail = True, " ".join(said)
    except AgentError as error:
        found, ok, detail = Findings([]), False, str(error)
    shown = {"name", "description", "destructive"}
    return {
        "ok": ok,
        "detail": detail,
        "checked": found.checked,
        "unchecked": found.unchecked,
        "advice": found.advice,
        "skills": [skill.model_dump(include=shown) for skill in found.skills or ()],
    }


def _agent(name: str) -> AgentSpec:
    if spec := live.current().agents.get(name):
        return spec
    raise exceptions.NotFound(f'No agent has the name "{name}".')


def _state(name: str) -> Response:
    for state in roster.roster(live.current()):
        if state["name"] == name:
            return Response(state)
    raise exceptions.NotFound(f'No agent has the name "{name}".')


class Roster(Resource):
    needs = "view_agent"

    @extend_schema(responses=outputs.AgentState)
    def list(self, request: Request) -> Response:
        """List each agent's health, queue and use of its quota."""
        Input.read(filters_of(request))
        states = {state["name"]: state for state in roster.roster(live.current())}
        page = self.page(Agent.objects.only("name"))
        return self.get_paginated_response([states[r.name] for r in page if r.name in states])


class Changes(Resource):
    needs = "view_change"

    @extend_schema(parameters=parameters(ChangeFilter), responses=outputs.Change)
    def list(self, request: Request) -> Response:
        """List changes to routes, agents and sources, newest first."""
        wanted = ChangeFilter.read(filters_of(request)).model_dump(exclude_none=True)
        named = history_of(wanted.pop("name")) if "name" in wanted else Q()
        page = self.page(Change.objects.filter(named, **wanted))
        return self.get_paginated_response([shapes.change(row) for row in page])


class Workspace(APIView):
    needs = "view_route"

    @extend_schema(responses=outputs.Workspace)
    def get(self, request: Request) -> Response:
        """Get the live workspace's hash, and the problems in its files."""
        snapshot = live.current()
        return Response(
            {
                "hash": snapshot.hash,
                "loadedAt": moments.iso(snapshot.loaded_at),
                "readOnly": settings.PATCHBAY_WORKSPACE_READONLY,
                "problems": [asdict(p) for p in (*Member.problems(), *snapshot.problems)],
                "nodes": [member.shape() for member in Member.present()],
            }
        )
