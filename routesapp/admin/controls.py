"""Buttons that act on one object. Each is a POST of its own, and shows only to who may use it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin

from routesapp.admin import markup
from routesapp.bus.sql import storable
from routesapp.executions.approvals import Conflict
from routesapp.models.access import alternatives

CONTROL = "routesapp.control_execution"

Facts = dict[str, object]  # by label; those that are None or empty are left out


class Control(NamedTuple):
    """`verb` names the admin's method, which takes the request and the object.

    It may give an address to go to next, or a page. Otherwise the object's page is shown again.
    """

    verb: str
    label: str
    icon: str
    permission: str | tuple[str, ...]  # of a tuple, any one is enough
    applies: Callable[[Any], object] = lambda _: True

    def is_open_to(self, request: HttpRequest) -> bool:
        return any(map(request.user.has_perm, alternatives(self.permission)))


class Link(NamedTuple):
    label: str
    icon: str
    url: str


class ControlledAdmin(ModelAdmin):
    controls: tuple[Control, ...] = ()
    empty_value_display = "–"  # noqa: RUF001
    list_per_page = 50

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(f"<path:key>/{control.verb}/", self._view_of(control)) for control in self.controls
        ]
        return [*own, *super().get_urls()]

    def facts(self, row: Any) -> Facts:
        return {}

    def links(self, request: HttpRequest, row: Any) -> list[Link]:
        return []

    def panels(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """What an object's page shows."""
        usable = [c for c in self.controls if c.is_open_to(request) and c.applies(row)]
        return {
            "facts": {label: fact for label, fact in self.facts(row).items() if fact},
            "links": self.links(request, row),
            "controls": usable,
            "controls_url": markup.page_url(self.model, row.pk).removesuffix("change/"),
        }

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return super().get_object(request, storable(object_id), from_field)

    def has_control_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(CONTROL)

    def _view_of(self, control: Control) -> Callable[..., HttpResponse]:
        @require_POST
        def view(request: HttpRequest, key: str) -> HttpResponse:
            if not control.is_open_to(request):
                raise PermissionDenied
            if (row := self.get_object(request, unquote(key))) is None:
                return self._get_obj_does_not_exist_redirect(request, self.opts, key)
            try:
                then = getattr(self, control.verb)(request, row)
            except Conflict as conflict:
                then = None
                messages.error(request, str(conflict))
            if isinstance(then, HttpResponse):
                return then
            return HttpResponseRedirect(then or markup.page_url(self.model, row.pk))

        def signed_in_view(request: HttpRequest, key: str) -> HttpResponse:
            """A login leads back by GET, so it must lead to the object's page."""
            if not self.admin_site.has_permission(request):
                return redirect_to_login(markup.page_url(self.model, unquote(key)))
            return self.admin_site.admin_view(view)(request, key)

        return signed_in_view


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
