"""What is around every page: the sidebar and the banner. The UNFOLD setting names these."""

from collections import UserString
from typing import Any

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from routesapp.admin import markup
from routesapp.models import Agent, Approval, Change, Event, Execution, Reply, Route, Source
from routesapp.models.access import ApiKey
from routesapp.models.nodes import Member
from routesapp.registrar import live

PROBLEMS_SHOWN = 50
COUNTED = 999

_TASKS: dict[str, list[tuple[str, str, type[Model]]]] = {
    "Operate": [
        ("Approvals", "front_hand", Approval),
        ("Executions", "bolt", Execution),
        ("Events", "sensors", Event),
        ("Replies", "reply", Reply),
    ],
    "Wire": [
        ("Routes", "cable", Route),
        ("Agents", "smart_toy", Agent),
        ("Sources", "input", Source),
        ("History", "history", Change),
    ],
    "Access": [("API keys", "key", ApiKey), ("Users", "person", User), ("Groups", "group", Group)],
}


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    return request.user.has_perm(f"{model._meta.app_label}.view_{model._meta.model_name}")


def tally(rows: QuerySet[Any]) -> str:
    """A count that stops early."""
    count = rows.values("pk")[: COUNTED + 1].count()
    return f"{COUNTED}+" if count > COUNTED else str(count)


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    overview = {"title": "Overview", "icon": "home", "link": "/admin/"}
    start: list[dict[str, Any]] = [{**overview, "active": request.path == "/admin/"}]
    if may_view(request, Route):
        start.append({"title": "Canvas", "icon": "account_tree", "link": "/system/"})
    groups = [
        {"title": task, "items": [_item(request, *e) for e in entries if may_view(request, e[2])]}
        for task, entries in _TASKS.items()
    ]
    return [{"items": start}, *groups]


def _item(request: HttpRequest, title: str, icon: str, model: type[Model]) -> dict[str, Any]:
    url = markup.list_url(model)
    item = {"title": title, "icon": icon, "link": url, "active": request.path.startswith(url)}
    if model is Approval and (waiting := tally(Approval.objects.filter(state="open"))) != "0":
        link = markup.list_url(model, state="open")
        # Unfold would take a str for the path of a function.
        item |= {"link": link, "badge": UserString(waiting), "badge_variant": "warning"}
    return item


def banner(request: HttpRequest) -> dict[str, Any]:
    if not may_view(request, Route):
        return {}
    problems = (*Member.problems(), *live.current().problems)
    errors = sum(problem.level == "error" for problem in problems)
    return {
        "workspace": {
            "errors": errors,
            "warnings": len(problems) - errors,
            "problems": sorted(problems, key=lambda p: p.level != "error")[:PROBLEMS_SHOWN],
            "more": max(len(problems) - PROBLEMS_SHOWN, 0),
            "read_only": settings.PATCHBAY_WORKSPACE_READONLY,
        }
    }
