"""The page that says what an action will do, and asks before it is done."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from routesapp.models import moments

_FIELD = "asked_at"


def asked_at(request: HttpRequest) -> float | None:
    """When the question that this request confirms was put. None if it has not been."""
    try:
        return float(request.POST.get(_FIELD, ""))
    except ValueError:
        return None


def ask(
    request: HttpRequest, title: str, lines: Iterable[str], note: str, yes: str, **more: Any
) -> HttpResponse:
    """Its button sends the same request again, with `asked_at`. `more` is for the template."""
    sent = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", _FIELD)
    ]
    context = {
        **admin.site.each_context(request),
        "title": title,
        "lines": list(lines),
        "note": note,
        "yes": yes,
        "sent": [*sent, (_FIELD, repr(moments.now()))],
        "back": request.get_full_path(),
        **more,
    }
    return TemplateResponse(request, "admin/patchbay/confirm.html", context)
