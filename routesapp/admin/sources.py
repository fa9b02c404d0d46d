"""Sources: their files, how to set each up at its provider, and what has arrived."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from routesapp.admin import file_pages, markup
from routesapp.admin.controls import Facts, Link
from routesapp.admin.fields import Switch, Text, Words, Yaml
from routesapp.admin.paging import column_filter
from routesapp.admin.routes import DESCRIPTION, NAME
from routesapp.config.labels import VARIABLE
from routesapp.models import Delivery, Event, Source
from routesapp.sources import deliveries, setup

KINDS = {
    "github": "Issues, pull requests, pushes and checks, with answers posted as comments.",
    "slack": "Mentions and messages, with answers posted in the thread.",
    "webhook": "Anything that can POST: Alertmanager, Grafana, CloudEvents, your own code.",
    "cron": "An event on a schedule.",
}


@admin.register(Source)
class SourceAdmin(file_pages.WiringAdmin):
    list_display = ("name", "state", "kind", "where", "about")
    list_filter = (column_filter("kind", list(KINDS)), "enabled", "broken")
    search_fields = ("name", "description")
    search_help_text = "Name or description"
    actions = (file_pages.enable, file_pages.disable)
    kinds = KINDS
    sections = {
        "": {
            "name": NAME,
            "secret_env": Text("secretEnv", "Signing secret variable", VARIABLE, "WEBHOOK_SECRET"),
            "allowed_authors": Words(
                "allowedAuthors",
                "Allowed authors",
                "Logins or associations, such as MEMBER, with commas between. Empty: everyone.",
            ),
            "subject_field": Text(
                "subjectField", "Subject field", "The body's field that says what it is about."
            ),
            "schedule": Text(
                "schedule", "Schedule", "Minute, hour, day, month and weekday.", "0 9 * * 1-5"
            ),
            "timezone": Text("timezone", "Time zone", "Such as Europe/Paris."),
            "payload": Yaml("payload", "Payload", "YAML or JSON.", "content: Write the digest."),
            "description": DESCRIPTION,
            "enabled": Switch("enabled", "Enabled"),
        },
        "Replies": {
            "reply": Switch("reply", "Post answers back"),
            "token_env": Text("tokenEnv", "Token variable", VARIABLE),
            "app_id": Text("appId", "App id", "For a GitHub App, in place of a token."),
            "private_key_env": Text("privateKeyEnv", "App key variable", VARIABLE),
            "api_url": Text("apiUrl", "API address"),
        },
    }

    @admin.display(description="address or schedule")
    def where(self, row: Source) -> str | None:
        return markup.code(row.document.get("schedule") or setup.address(row.spec, ""))

    @admin.display(description="description")
    def about(self, row: Source) -> str:
        return markup.brief(row.description)

    def facts(self, row: Any) -> Facts:
        moments = setup.next_times(row.spec) if row.enabled else ()
        times = (markup.on_the_clock(moment, row.spec.timezone) for moment in moments)
        due = zip(("Next", "Then", "And then"), times, strict=False)
        return {"State": self.state(row), "Kind": row.kind, **dict(due)}

    def links(self, request: HttpRequest, row: Any) -> list[Link]:
        events = Link("Events", "sensors", markup.list_url(Event, source=row.name))
        return [events, *super().links(request, row)]

    def panels(self, request: HttpRequest, row: Source) -> dict[str, Any]:
        origin = request.build_absolute_uri("/")
        return {
            **super().panels(request, row),
            "address": setup.address(row.spec, origin),
            "steps": setup.steps(row.spec, origin),
            "deliveries": [_summary(delivery) for delivery in deliveries.recent(row.name)],
        }


def _summary(delivery: Delivery) -> dict[str, Any]:
    event = markup.list_url(Event, q=delivery.event_id)
    return {
        "link": markup.link(event, markup.code(delivery.topic))
        if delivery.event_id
        else "No event",
        "status": markup.badge(delivery.outcome),
        "detail": delivery.reason,
        "created": markup.relative(delivery.at),
    }
