"""The lower layers' refusals as DRF's errors."""

from collections.abc import Iterable
from typing import Any

from rest_framework import views
from rest_framework.response import Response

from routesapp.config.errors import Busy, DiskError, Exists, Flaw, Invalid, ReadOnly, Stale
from routesapp.executions.approvals import Conflict, NotAllowed

_STATUSES = {
    Conflict: 409,
    Stale: 409,
    Exists: 409,
    Busy: 409,
    ReadOnly: 403,
    NotAllowed: 403,
    DiskError: 503,
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Invalid):
        return Response(by_field(error.flaws), 400)
    if status := _STATUSES.get(type(error)):
        return Response({"detail": str(error)}, status)
    return views.exception_handler(error, context)


def by_field(flaws: Iterable[Flaw]) -> dict[str, Any]:
    """Nested as the body is: `{"when": {"topic": ["…"]}}`."""
    errors: dict[str, Any] = {}
    for flaw in sorted(flaws, key=lambda flaw: -len(flaw.path)):
        place = errors
        *parents, last = [str(key) for key in flaw.path] or ["non_field_errors"]
        for key in parents:
            place = place.setdefault(key, {})
        if isinstance(place.get(last), dict):
            place, last = place[last], "non_field_errors"
        place.setdefault(last, []).append(flaw.message)
    return errors
