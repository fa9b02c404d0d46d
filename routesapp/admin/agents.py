"""Agents: their files, their health and their use; test, pause and resume."""

from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html, format_html_join
from unfold.views import ChangeList

from routesapp.admin import file_pages, layout, markup
from routesapp.admin.controls import Control, Facts, Link, counted
from routesapp.admin.executions import summaries
from routesapp.admin.fields import Sections
from routesapp.admin.paging import column_filter
from routesapp.agents.protocol import AgentError
from routesapp.bus.sql import storable
from routesapp.config.agents import AGENT_KINDS, AgentSpec
from routesapp.config.labels import label_of
from routesapp.config.snapshot import Snapshot
from routesapp.config.spec import Spec
from routesapp.executions import controls
from routesapp.models import Agent, Execution, Route
from routesapp.registrar import live
from routesapp.reports import roster
from routesapp.running import probes
from routesapp.runtime.spent import cost_in_words, dollars

PAUSE = "routesapp.pause_agent"


def attach_standing(rows: list[Any]) -> list[Any]:
    """Give each row its entry of the roster, as `standing`."""
    current = live.current()
    these = Snapshot(current.root, agents={row.name: row.spec for row in rows}, cards=current.cards)
    for row, standing in zip(rows, roster.roster(these), strict=True):
        row.standing = standing
    return rows


def health(row: Any) -> str:
    return file_pages.marked(row, markup.badge(row.standing["health"]))


def trouble(row: Any) -> str | None:
    return row.standing["downReason"] or (row.standing["failing"] or {}).get("cause")


def work(row: Any) -> str:
    counts = [(row.standing[status], status) for status in ("running", "queued", "pending")]
    return ", ".join(f"{count:,} {status}" for count, status in counts if count) or "idle"


def use(row: Any) -> str:
    quota, used = row.standing["quota"] or {}, row.standing["used"]
    meters = [
        (used[unit], quota[unit], f"{used[unit]:,} of {quota[unit]:,} {unit}")
        for unit in ("executions", "tokens")
        if quota.get(unit)
    ]
    if most := quota.get("cost"):
        meters.append((used["cost"] or 0, most, f"{_cost(used) or dollars(0)} of {dollars(most)}"))
    if not meters:
        return format_html('<span class="pb-quiet">{}</span>', "No quota")
    meter = '<span class="pb-line"><progress value="{}" max="{}"></progress>{}</span>'
    return format_html_join("", meter, meters)


def _cost(used: dict[str, Any]) -> str | None:
    return cost_in_words(used) if used["tokens"] or used["cost"] is not None else None


def _file_to_copy(schema: type[AgentSpec]) -> str | None:
    """An example file, if the kind has a required key that admin may not set."""
    fields, keys = schema.model_fields, schema.file_only_keys()
    if not any(fields[key].is_required() for key in keys):
        return None
    examples = {fields[key].alias: label_of(schema, key).example for key in keys}
    lines = {"kind": fields["kind"].default, **examples, "skills": "[work]"}
    return "".join(f"{key}: {value}\n" for key, value in lines.items() if value)


class _Agents(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.result_list: list[Any] = attach_standing(list(self.result_list))


@admin.register(Agent)
class AgentAdmin(file_pages.WiringAdmin):
    list_display = ("name", health, "kind", "address_", "skills_", work, "quota")
    list_filter = (column_filter("kind", lambda: AGENT_KINDS), "broken")
    search_fields = ("name", "address", "skills", "description")
    search_help_text = "Name, address or skill"
    actions = ("pause_selected", "resume_selected")
    kinds = {kind: schema.summary for kind, schema in AGENT_KINDS.items()}
    controls = (
        Control("test", "Test", "network_check", PAUSE),
        Control("pause", "Pause", "pause", PAUSE, lambda row: not row.standing["pausedAt"]),
        Control("resume", "Resume", "play_arrow", PAUSE, lambda row: row.standing["pausedAt"]),
    )

    def sections_of(self, schema: type[Spec]) -> Sections:
        return layout.sections(schema)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """A kind that needs a key which only a file can set gets a file to copy, not a form."""
        schema = AGENT_KINDS.get(self._kind(request) or "")
        if schema and (text := _file_to_copy(schema)) and self.has_add_permission(request):
            context = {"opts": self.opts, "title": "Add agent", "summary": schema.summary}
            context |= {"text": text, **self.admin_site.each_context(request)}
            return TemplateResponse(request, "admin/patchbay/add_by_file.html", context)
        return super().add_view(request, *args, **options)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _Agents

    def has_pause_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(PAUSE)

    @admin.display(description="address")
    def address_(self, row: Any) -> str | None:
        return markup.code(row.standing["host"])

    @admin.display(description="skills")
    def skills_(self, row: Any) -> str:
        return markup.brief(", ".join(skill["name"] for skill in row.standing["skills"]), 50)

    def quota(self, row: Any) -> str:
        return use(row)

    def facts(self, row: Any) -> Facts:
        standing, window = row.standing, (row.standing["quota"] or {}).get("window", 3600)
        used = [counted(standing["used"][unit], unit[:-1]) for unit in ("executions", "tokens")]
        down = standing["downSince"]
        return {
            "Health": health(row),
            "Paused by": standing["pausedBy"],
            "Down since": down and markup.exact(datetime.fromisoformat(down).timestamp()),
            "Because": trouble(row),
            "Kind": row.kind,
            "Skills": ", ".join(skill["name"] for skill in standing["skills"]),
            "No such approver": ", ".join(standing["unknownApprovers"]),
            "Work": work(row),
            f"Last {markup.span(window)}": ", ".join(used),
            "Their cost": _cost(standing["used"]),
            "Quota": use(row),
        }

    def links(self, request: HttpRequest, row: Any) -> list[Link]:
        return [
            Link("Executions", "bolt", markup.list_url(Execution, agent=row.name)),
            Link("Routes", "cable", markup.list_url(Route, agent=row.name)),
            Link("Canvas", "account_tree", markup.canvas_url("agent", row.name)),
            *super().links(request, row),
        ]

    def panels(self, request: HttpRequest, row: Agent) -> dict[str, Any]:
        attach_standing([row])
        recent = Execution.objects.filter(agent=row.name).order_by("-id")
        return {**super().panels(request, row), "executions": summaries(recent, 5)}

    def test(self, request: HttpRequest, row: Agent) -> None:
        try:
            found = probes.try_agent(row.spec)
        except AgentError as error:
            messages.error(request, storable(f"{row.name} failed the test: {error}"))
        else:
            skills = ", ".join(skill.name for skill in found.skills or ())
            offers = f"Its skills: {markup.brief(skills, 500)}." if skills else "It lists no skill."
            checked = " ".join([f"{row.name} was reached.", offers, *found.checked])
            messages.success(request, storable(checked))
            if doubts := " ".join([*found.unchecked, *found.advice]):
                messages.warning(request, storable(doubts))

    def pause(self, request: HttpRequest, row: Agent) -> None:
        self.pause_selected(request, Agent.objects.filter(pk=row.pk))

    def resume(self, request: HttpRequest, row: Agent) -> None:
        self.resume_selected(request, Agent.objects.filter(pk=row.pk))

    @admin.action(description="Pause selected agents", permissions=["pause"])
    def pause_selected(self, request: HttpRequest, rows: QuerySet[Agent]) -> None:
        for row in rows:
            controls.pause(row.name, by=request.user.get_username())
        messages.success(request, f"Paused {counted(len(rows), 'agent')}. New work will queue.")

    @admin.action(description="Resume selected agents", permissions=["pause"])
    def resume_selected(self, request: HttpRequest, rows: QuerySet[Agent]) -> None:
        for row in rows:
            controls.resume(row.name)
        messages.success(request, f"Resumed {counted(len(rows), 'agent')}.")
