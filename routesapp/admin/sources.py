"""Sources: their files, how to set each up at its provider, and what has arrived."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from routesapp.admin import file_pages, layout, markup
from routesapp.admin.controls import Facts, Link
from routesapp.admin.fields import Sections
from routesapp.admin.paging import column_filter
from routesapp.config.sources import SOURCE_KINDS
from routesapp.config.spec import Spec
from routesapp.models import Delivery, Event, Source
from routesapp.sources import deliveries, setup


@admin.register(Source)
class SourceAdmin(file_pages.WiringAdmin):
    list_display = ("name", "state", "kind", "where", "about")
    list_filter = (column_filter("kind", lambda: SOURCE_KINDS), "enabled", "broken")
    search_fields = ("name", "description")
    search_help_text = "Name or description"
    actions = (file_pages.enable, file_pages.disable)
    kinds = {kind: schema.summary for kind, schema in SOURCE_KINDS.items()}

    def sections_of(self, schema: type[Spec]) -> Sections:
        return layout.sections(schema)

    @admin.display(description="address or schedule")
    def where(self, row: Source) -> str | None:
        return markup.code(setup.address(row.spec, "") or row.spec.address)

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
            "manifest": setup.manifest(row.spec, origin),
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
