"""Routes."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from routesapp import topics
from routesapp.admin import file_pages, markup
from routesapp.admin.controls import Facts, Link
from routesapp.admin.executions import summaries
from routesapp.admin.fields import Paragraphs, Switch, Text, Yaml, suggesting
from routesapp.admin.paging import ColumnFilter
from routesapp.models import Agent, Event, Execution, Route
from routesapp.registrar import live

NAME = Text("name", "Name", "Letters, digits, dots, _ and -. The file is named after it.")
DESCRIPTION = Paragraphs("description", "Description")


def _recent_topics() -> list[str]:
    recent = Event.objects.order_by("-seq").values_list("topic", flat=True)[:200]
    return [topic for topic in recent if topic != topics.REQUEST]


def _skills() -> list[str]:
    return [skill for skills in live.current().skills.values() for skill in skills]


_TOPIC = Text(
    "when.topic",
    "When this topic fires",
    "Words joined by dots. * stands for one word, and # for any number.",
    "message.inbound.github.*.*.issues.opened",
)
_AGENT = Text("then.agent", "This agent", "Empty: the first by name that offers the skill.")


class AgentFilter(ColumnFilter):
    """The routes that name an agent, and those that reach it by their skill alone."""

    title = parameter_name = "agent"

    def values(self) -> list[str]:
        return list(live.current().agents)

    def where(self, value: str) -> Q:
        snapshot = live.current()
        offered = snapshot.skills.get(value, ())
        its_own = [s for s in offered if snapshot.target(s, None) is snapshot.agents[value]]
        return Q(agent=value) | Q(agent="", skill__in=its_own)


@admin.register(Route)
class RouteAdmin(file_pages.WiringAdmin):
    list_display = ("name", "state", "topic_", "agent_", "skill")
    list_filter = ("enabled", "broken", AgentFilter)
    search_fields = ("name", "topic", "skill", "agent", "description")
    search_help_text = "Name, description, topic, agent or skill"
    actions = (file_pages.enable, file_pages.disable)
    sections = {
        "": {
            "name": NAME,
            "topic": suggesting(_TOPIC, _recent_topics),
            "agent": suggesting(_AGENT, lambda: live.current().agents),
            "skill": suggesting(Text("then.skill", "Runs this skill"), _skills),
            "description": DESCRIPTION,
            "reply": Switch("then.reply", "Reply", "Send the answer back, if the source replies."),
            "enabled": Switch("enabled", "Enabled"),
        },
        "A sample event, for the canvas's Test tab": {
            "sample_topic": Text("sample.topic", "Topic", "Empty: one that the route matches."),
            "sample_subject": Text("sample.subject", "Subject"),
            "sample_payload": Yaml("sample.payload", "Payload", "YAML or JSON.", "content: Hello"),
        },
    }

    @admin.display(description="topic", ordering="topic")
    def topic_(self, route: Route) -> str | None:
        return markup.code(route.topic)

    @admin.display(description="agent", ordering="agent")
    def agent_(self, route: Route) -> str:
        return markup.named(Agent, route.agent) or markup.badge("any")

    def facts(self, route: Route) -> Facts:
        target = live.current().target(route.skill, route.agent or None)
        return {"State": self.state(route), "Goes to": target and markup.named(Agent, target.name)}

    def links(self, request: HttpRequest, route: Any) -> list[Link]:
        return [
            Link("Executions", "bolt", markup.list_url(Execution, route=route.name)),
            Link("Canvas", "account_tree", markup.canvas_url("route", route.name)),
            *super().links(request, route),
        ]

    def panels(self, request: HttpRequest, route: Route) -> dict[str, Any]:
        recent = Execution.objects.filter(route=route.name).order_by("-id")
        return {**super().panels(request, route), "executions": summaries(recent, 5)}
