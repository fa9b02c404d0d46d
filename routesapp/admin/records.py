"""The base of what admin shows and nobody edits: events, executions and the like."""

from collections.abc import Callable
from typing import Any

from django.contrib.admin import ShowFacets
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.template.loader import render_to_string

from routesapp.admin.controls import ControlledAdmin
from routesapp.admin.paging import NOTHING, Condition, NewestFirst
from routesapp.bus.sql import storable
from routesapp.reports.filters import Period

SHOWN = 100_000  # characters of a payload or an answer


class RecordAdmin(ControlledAdmin):
    """`search_fields` are indexed columns. A search is for the first that has that very value."""

    change_list_template = "admin/patchbay/records.html"
    page_template: str
    nothing_yet: str
    ordered_columns: tuple[str, ...] = ()  # those whose index ends in the primary key
    within: Callable[[Period], Q] | None = None  # for a list that is filtered by time
    show_facets = ShowFacets.NEVER
    sortable_by = ()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[NewestFirst]:
        return NewestFirst

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup in [spec.parameter_name for spec in self.list_filter]

    def search(self, text: str) -> Condition | None:
        if not (text := storable(text.strip())):
            return None
        for column in self.search_fields:
            if self.model.objects.filter(**{column: text}).exists():
                return Condition(Q(**{column: text}), ordered=column in self.ordered_columns)
        return self.search_further(text)

    def search_further(self, text: str) -> Condition:
        return NOTHING

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return queryset, False  # NewestFirst searches

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        if (row := self.get_object(request, unquote(object_id))) is None:
            return self._get_obj_does_not_exist_redirect(request, self.opts, object_id)
        template, panels = self.page(request, row)
        context = {
            **self.admin_site.each_context(request),
            **panels,
            "opts": self.opts,
            "original": row,
            "title": str(row),
        }
        # A payload may hold half of a surrogate pair, which has no UTF-8.
        return HttpResponse(storable(render_to_string(template, context, request)))

    history_view = change_view

    def page(self, request: HttpRequest, row: Any) -> tuple[str, dict[str, Any]]:
        """The template of a row's page, and what fills it."""
        return self.page_template, self.panels(request, row)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def shown(text: str) -> str:
    if len(text) <= SHOWN:
        return text
    return f"{text[:SHOWN]}\n… and {len(text) - SHOWN:,} more characters, which the API gives."
