"""Lists of tables too large to count or to scan: newest first, a page at a time.

One condition leads through its index, and the others are tested on the rows that it gives. A page
looks at WINDOW rows at most, so it takes the same time however large the table is.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import ValidationError
from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet, Value
from django.http import HttpRequest
from unfold.views import ChangeList

from routesapp.bus.inputs import moment_of
from routesapp.bus.sql import storable
from routesapp.config.errors import Invalid
from routesapp.reports.filters import Period

WINDOW = 25_000
CURSOR = "before"
CHOICES = 30


class Condition(NamedTuple):
    q: Q
    indexed: bool = True
    ordered: bool = False  # its index gives the rows in the order of their keys


NOTHING = Condition(Q(pk__in=[]), ordered=True)


class ColumnFilter(SimpleListFilter):
    """Offers values that are known without reading the table, and takes any other from a link."""

    indexed = True
    ordered = False

    def values(self) -> Iterable[str]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        offered = [*list(self.values())[:CHOICES], *filter(None, [self.value()])]
        return [(value, value) for value in dict.fromkeys(offered)]

    def where(self, value: str) -> Q:
        return Q(**{str(self.parameter_name): value})

    def condition(self) -> Condition | None:
        value = self.value()
        return Condition(self.where(storable(value)), self.indexed, self.ordered) if value else None

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        condition = self.condition()
        return queryset.filter(condition.q) if condition else queryset


def column_filter(column: str, values: Any, **traits: bool) -> type[ColumnFilter]:
    """`values` is a list, or a function that gives one."""
    members = {"values": lambda _: values() if callable(values) else values, **traits}
    return type("Filter", (ColumnFilter,), {"title": column, "parameter_name": column, **members})


class NewestFirst(ChangeList):
    refusal = ""  # why the search or the period cannot be used

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        own = (CURSOR, *Period.model_fields)
        return {k: v for k, v in super().get_filters_params(params).items() if k not in own}

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        """All that passes the filters, which is what "Select all" acts on."""
        rows = super().get_queryset(request, exclude_parameters)
        try:
            self.period = Period.read({k: request.GET.get(k) or None for k in Period.model_fields})
            self.found: Condition | None = self.model_admin.search(self.query)
        except Invalid as error:
            self.period, self.found, self.refusal = Period(), NOTHING, str(error)
        # A range of keys, so it narrows whichever condition leads.
        self.within = self.model_admin.within(self.period) if self.model_admin.within else Q()
        return rows.filter(self.within, self.found.q if self.found else Q())

    def period_inputs(self) -> list[tuple[str, str, str]]:
        """The name, label and value of each of the period's two inputs, if the list has one."""
        return [
            (name, label, _on_a_form(getattr(self.period, name)))
            for name, label in (("since", "From"), ("until", "To"))
            if self.model_admin.within
        ]

    def other_parameters(self) -> dict[str, str]:
        return {k: v for k, v in self.params.items() if k not in (CURSOR, *Period.model_fields)}

    def get_query_string(self, new_params: Any = None, remove: Any = None) -> str:
        """Another filter starts again from the newest."""
        return super().get_query_string({CURSOR: None, **(new_params or {})}, remove)

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[str]:
        return ["-pk"]

    def get_results(self, request: HttpRequest) -> None:
        walk, filtered = self._walk(self._conditions())
        keys, cursor = self._page(self._from(walk, request.GET.get(CURSOR)), filtered)
        self.total = _total(walk)
        self.result_list = list(self.root_queryset.filter(pk__in=keys).order_by("-pk"))
        self.older_url = cursor and self.get_query_string({CURSOR: cursor})
        self.newest_url = CURSOR in request.GET and self.get_query_string()
        self.searched = WINDOW if cursor and len(keys) < self.list_per_page else None
        # Django offers "select all" when these exceed the page.
        self.result_count = self.full_result_count = len(keys) + bool(cursor or self.newest_url)
        self.show_full_result_count = self.can_show_all = self.multi_page = False
        self.show_admin_actions = True
        self.paginator = None

    def chips(self) -> list[dict[str, Any]]:
        """The first filter's choices, and a way out of each other one that is on."""
        first, *others = self.filter_specs
        chips = [
            {"label": choice["display"], "url": choice["query_string"], "on": choice["selected"]}
            for choice in first.choices(self)
        ]
        for spec in others:
            if spec.value():
                label = f"{spec.title}: {spec.value()} \N{MULTIPLICATION SIGN}"
                url = self.get_query_string({spec.parameter_name: None})
                chips.append({"label": label, "url": url, "on": True})
        return chips

    def _from(self, rows: QuerySet[Any], cursor: str | None) -> QuerySet[Any]:
        try:
            return rows.filter(pk__lt=storable(cursor)) if cursor else rows
        except (ValueError, ValidationError) as error:
            raise IncorrectLookupParameters(error) from error

    def _conditions(self) -> list[Condition]:
        found = [self.found, *(spec.condition() for spec in self.filter_specs)]
        return [condition for condition in found if condition]

    def _walk(self, conditions: list[Condition]) -> tuple[QuerySet[Any], bool]:
        """The rows that the leading condition gives, each with whether it `fits` the others.

        Also says whether there are others.
        """
        lead = self._lead(conditions)
        others = Q(*(condition.q for condition in conditions if condition is not lead))
        # In the select list, where no planner can take another index for it.
        fits = ExpressionWrapper(others, BooleanField()) if others else Value(True)
        rows = self.model._default_manager.filter(self.within, lead.q if lead else Q())
        return rows.order_by("-pk").annotate(fits=fits), bool(others)

    def _page(self, rows: QuerySet[Any], filtered: bool) -> tuple[list[Any], Any]:
        """The page's keys, and the key that the next page starts below, if there is one."""
        keys: list[Any] = []
        walk = rows.values_list("pk", "fits")[: WINDOW if filtered else self.list_per_page + 1]
        for seen, (key, fit) in enumerate(walk.iterator(chunk_size=500), 1):
            if fit and len(keys) == self.list_per_page:
                return keys, keys[-1]
            if fit:
                keys.append(key)
            if seen == WINDOW:
                return keys, key
        return keys, None

    def _lead(self, conditions: list[Condition]) -> Condition | None:
        """The rarest, unless its rows are too many to sort."""
        if len(conditions) == 1 and conditions[0].ordered:
            return conditions[0]
        table = self.model._default_manager.order_by().values("pk")
        sized = [(table.filter(c.q)[:WINDOW].count(), c) for c in conditions if c.indexed]
        usable = [(size, c) for size, c in sized if size < WINDOW or c.ordered]
        return min(usable, key=lambda entry: entry[0])[1] if usable else None


def _total(walk: QuerySet[Any]) -> str:
    window = walk.values("pk", "fits")[:WINDOW]
    counts = window.aggregate(seen=Count("*"), fit=Count("fits", filter=Q(fits=True)))
    return f"{'at least ' if counts['seen'] == WINDOW else ''}{counts['fit']:,}"


def _on_a_form(text: str | None) -> str:
    """A time or an age, as a `datetime-local` input holds it."""
    moment = text and min(max(moment_of(text), 0), 2**37)
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M}" if moment else ""
