"""Lists as `{results, next}`. A page is found by its key, and nothing is ever counted."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from routesapp.api.inputs import PageQuery
from routesapp.config.errors import Flaw, Invalid

PAGE_CHARACTERS = 16 * 1024 * 1024  # a thousand large payloads would not fit in memory


class Pages(BasePagination):
    """Follows the queryset's first ordering, which must be unique; by default, newest first."""

    def open(self, rows: QuerySet[Any], request: Any) -> QuerySet[Any]:
        """The rows from the request's cursor on."""
        asked = {key: value for key, value in query_of(request).items() if key in _OWN}
        query, meta = PageQuery.read(asked), rows.model._meta
        order = str((rows.query.order_by or meta.ordering or [f"-{meta.pk.name}"])[0])
        self.request, self.limit, self.key = request, query.limit, order.removeprefix("-")
        self.resume_at: object = None
        if query.cursor is not None:
            try:
                cursor = meta.get_field(self.key).to_python(query.cursor)
            except ValidationError:
                raise Invalid(Flaw(("cursor",), "take it from a page's `next`")) from None
            rows = rows.filter(**{f"{self.key}__{'gt' if order == self.key else 'lt'}": cursor})
        return rows.order_by(order)

    def fill(self, rows: Iterable[Any]) -> list[Any]:
        page: list[Any] = []
        size = 0
        for row in rows:
            if len(page) == self.limit or size > PAGE_CHARACTERS:
                self.resume_at = getattr(page[-1], self.key)
                break
            page.append(row)
            size += sum(len(value) for value in vars(row).values() if isinstance(value, str))
        return page

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        rows = self.open(queryset, request)
        return self.fill(rows[: self.limit + 1].iterator(chunk_size=20))

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self._next()})

    def _next(self) -> str | None:
        if self.resume_at is None:
            return None
        base = settings.PATCHBAY_PUBLIC_URL or self.request.build_absolute_uri("/")[:-1]
        return replace_query_param(base + self.request.get_full_path(), "cursor", self.resume_at)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        properties = {"results": schema, "next": {"type": ["string", "null"]}}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        return [
            {"name": "limit", "in": "query", "schema": _LIMIT},
            {"name": "cursor", "in": "query", "schema": {"type": "string"}},
        ]


_OWN = tuple(PageQuery.model_fields)
_LIMIT = PageQuery.model_json_schema()["properties"]["limit"]


def query_of(request: Request) -> dict[str, str]:
    """The query string. A parameter that was left empty is as good as absent."""
    given = {key: set(values) - {""} for key, values in request.query_params.lists()}
    if twice := [key for key, values in given.items() if len(values) > 1]:
        raise Invalid(Flaw((twice[0],), "give it only once"))
    return {key: value for key, values in given.items() for value in values}


def filters_of(request: Request) -> dict[str, str]:
    return {key: value for key, value in query_of(request).items() if key not in _OWN}


def body_and_query(request: Request) -> Any:
    """A bulk action's filters. Ignoring any part of either could widen the action."""
    given: Any = request.data
    for key, values in request.query_params.lists() if isinstance(given, dict) else ():
        if key in given or len(values) > 1:
            raise Invalid(Flaw((key,), "give it only once"))
        given = {**given, key: values[0]}
    return given
