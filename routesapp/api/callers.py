"""What the role `caller` may start and read: the same at /mcp and in /api/executions."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.exceptions import PermissionDenied

from routesapp.models import Execution
from routesapp.models.access import may
from routesapp.registrar import live


def readable(user: Any) -> QuerySet[Execution]:
    """All executions, or for a caller those that it started."""
    rows = Execution.objects.all()
    return rows if may(user, "view_execution") else rows.filter(started_by=str(user))


def agent_for(user: Any, skill: str, agent: str | None) -> str | None:
    """The agent to ask. For a caller it must expose the skill, or PermissionDenied is raised."""
    if may(user, "control_execution"):
        return agent
    for exposing, exposed in live.current().exposed.values():
        if exposed.name == skill and agent in (None, exposing.name):
            return exposing.name
    whose = f'the agent "{agent}" exposes no' if agent else "no agent exposes a"
    raise PermissionDenied(f'Your role starts only exposed skills, and {whose} skill "{skill}".')
