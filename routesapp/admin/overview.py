"""The index page: what needs a person, how the agents are, and what happened last."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from routesapp.admin import agents, markup
from routesapp.admin.executions import summaries
from routesapp.admin.frame import may_view, tally
from routesapp.models import Agent, AgentState, Approval, Change, Execution, Reply, Route, Status
from routesapp.reports.failing import failing_agents
from routesapp.reports.filters import UNMENDED

AGENTS_SHOWN = 12
_FIGURES: list[tuple[str, Any, dict[str, str], bool]] = [
    ("Open approvals", Approval, {"state": Approval.State.OPEN}, True),
    ("Running", Execution, {"status": Status.RUNNING}, False),
    ("Queued", Execution, {"status": Status.QUEUED}, False),
    ("Errors, not retried", Execution, {"status": Status.ERROR, "unmended": "true"}, True),
    ("Dropped, not retried", Execution, {"status": Status.DROPPED, "unmended": "true"}, False),
    ("Failed replies", Reply, {"state": Reply.State.FAILED}, True),
]


def overview(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    context["title"] = "Overview"
    if not all(may_view(request, model) for model in (Agent, Approval, Change, Execution, Reply)):
        return context
    return context | {
        "figures": [
            {
                "label": label,
                "count": tally(model.objects.filter(*map(_condition, wanted.items()))),
                "url": markup.list_url(model, **wanted),
                "urgent": urgent,
            }
            for label, model, wanted, urgent in _FIGURES
        ],
        "has_routes": Route.objects.exists(),
        "agents": _agents(),
        "executions": summaries(Execution.objects.order_by("-id"), 8),
        "changes": [
            {
                "link": markup.link(markup.page_url(Change, row.pk), f"{row.kind} {row.name}"),
                "status": markup.badge(row.action),
                "detail": f"by {row.by}",
                "created": markup.relative(row.at),
            }
            for row in Change.objects.defer("diff")[:5]
        ],
    }


def _condition(parameter: tuple[str, str]) -> Q:
    return UNMENDED if parameter[0] == "unmended" else Q(parameter)


def _agents() -> list[dict[str, Any]]:
    """Those in trouble first."""
    troubled = AgentState.objects.exclude(paused_at=None, down_reason="").values("name")
    rows = Agent.objects.annotate(
        troubled=Q(name__in=troubled) | Q(name__in=list(failing_agents()))
    ).order_by("-troubled", "name")
    return [
        {
            "link": markup.link(markup.page_url(Agent, row.pk), row.name),
            "status": agents.health(row),
            "detail": agents.trouble(row),
            "created": agents.work(row),
        }
        for row in agents.attach_standing(list(rows[:AGENTS_SHOWN]))
    ]
