"""History: who changed the wiring, when, and how."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from routesapp.admin import markup
from routesapp.admin.controls import Facts, Link
from routesapp.admin.paging import Condition, column_filter
from routesapp.admin.records import RecordAdmin
from routesapp.bus.sql import storable
from routesapp.models import Change
from routesapp.models.wiring import WIRING
from routesapp.reports.changes import history_of

_MODELS = {kind.noun: model for kind, model in WIRING.items()}
_TONES = {"+": "good", "-": "bad", "@": "busy"}


@admin.register(Change)
class ChangeAdmin(RecordAdmin):
    page_template = "admin/patchbay/change.html"
    nothing_yet = "Each change to a route, agent or source is kept here, with its diff."
    list_display = ("name", "kind", "action_", "lines", "by", "when")
    list_filter = (
        column_filter("kind", list(_MODELS), indexed=False),
        column_filter("action", ["created", "updated", "removed"], indexed=False),
    )
    search_fields = ("name",)
    search_help_text = "The name of a route, agent or source"
    actions = None

    def search(self, text: str) -> Condition | None:
        return Condition(history_of(name)) if (name := storable(text.strip())) else None

    @admin.display(description="action")
    def action_(self, row: Change) -> str:
        if row.renamed_from:
            return f"renamed from {row.renamed_from}"
        return markup.badge(row.action)

    def lines(self, row: Change) -> str:
        signs = [line[0] for line in _body(row)]
        return f"+{signs.count('+')} \N{MINUS SIGN}{signs.count('-')}"

    def when(self, row: Change) -> str | None:
        return markup.relative(row.at)

    def facts(self, row: Change) -> Facts:
        return {
            row.kind.capitalize(): markup.named(_MODELS[row.kind], row.name),
            "Action": self.action_(row),
            "By": "an edit of the file" if row.by == Change.BY_FILE else row.by,
            "When": markup.exact(row.at),
        }

    def links(self, request: HttpRequest, row: Change) -> list[Link]:
        url = markup.list_url(Change, q=row.name, kind=row.kind)
        return [Link(f"All changes to this {row.kind}", "history", url)]

    def panels(self, request: HttpRequest, row: Change) -> dict[str, Any]:
        diff = [(_TONES.get(line[0], "same"), line) for line in _body(row)]
        return {**super().panels(request, row), "diff": diff}


def _body(row: Change) -> list[str]:
    return row.diff.splitlines()[2:]  # below the two lines that name the file
