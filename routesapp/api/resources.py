"""The base of the API's views."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework import exceptions, viewsets

from routesapp.bus.inputs import Input

M = TypeVar("M", bound=Model)


class Resource(viewsets.GenericViewSet[Any]):
    lookup_field = "id"
    lookup_value_regex = "[^/]+"
    needs: str | tuple[str, ...] | dict[str, str] = "view_execution"

    def page(self, rows: QuerySet[M]) -> list[M]:
        return list(self.paginate_queryset(rows) or ())

    def one(self, rows: QuerySet[M]) -> M:
        """The row that the address names."""
        wanted = self.kwargs[self.lookup_field]
        row = None if "\0" in wanted else rows.filter(**{self.lookup_field: wanted}).first()
        if row is None:
            noun = rows.model._meta.verbose_name
            raise exceptions.NotFound(f'No {noun} has the {self.lookup_field} "{wanted}".')
        return row


def parameters(query: type[Input]) -> list[OpenApiParameter]:
    """A filter's fields, for the schema."""
    schema, found = query.model_json_schema(), []
    for name, field in schema["properties"].items():
        kind = field.get("anyOf", [field])[0]
        kind = schema["$defs"][kind["$ref"].rpartition("/")[2]] if "$ref" in kind else kind
        found.append(OpenApiParameter(name, kind, description=field.get("description", "")))
    return found
