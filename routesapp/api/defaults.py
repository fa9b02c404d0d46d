"""What every DRF view gets. Settings name these, so this module imports no view.

A view says which permission it takes as `needs = "view_event"`, or by method as
`needs = {"GET": "view_route", "POST": "add_route"}`. Of a tuple, any one is enough.
`str(request.user)` names the caller.
"""

from collections.abc import Mapping
from typing import Any

from rest_framework import authentication, exceptions, negotiation, parsers, permissions
from rest_framework.request import Request

from routesapp.api import identities
from routesapp.bus import strict_json
from routesapp.models.access import may


class KeyAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[identities.Identity, None] | None:
        if not (secret := identities.key_in(request.headers)):
            return None
        if not (caller := identities.holder_of(secret)):
            raise exceptions.AuthenticationFailed(identities.BAD_KEY)
        return caller, None

    def authenticate_header(self, request: Request) -> str:
        return identities.CHALLENGE


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        super().enforce_csrf(request._request)  # whose POST is a form, whatever the body holds


class RoleAllows(permissions.BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if not request.user.is_authenticated:
            raise exceptions.NotAuthenticated(identities.NO_CREDENTIALS)
        reads = request.method in permissions.SAFE_METHODS
        needs: Any = getattr(view, "needs", "view_execution" if reads else "control_execution")
        if isinstance(needs, dict):
            needs = needs.get(request.method, needs["GET"])
        self.message = identities.lacking(needs)
        return may(request.user, needs)


class StrictJsonParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: Any, media_type: Any = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return strict_json.read(stream.read())
        except strict_json.BadJson as error:
            raise exceptions.ParseError(str(error)) from None


class AlwaysJson(negotiation.DefaultContentNegotiation):
    """`curl -d` calls its JSON a form, so a body is read as JSON whatever it is called."""

    def select_parser(self, request: Request, parsers: Any) -> Any:
        return super().select_parser(request, parsers) or parsers[0]
