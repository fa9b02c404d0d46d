"""Lets a request in to /mcp, and hands it to the MCP SDK, which is imported at the first one."""

import asyncio
from importlib import import_module
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from routesapp.api import identities
from routesapp.bus.lean import LeanConsumer, Refusal, headers_of
from routesapp.bus.writer import Unavailable
from routesapp.models.access import TO_START

_NO_KEY = "Send an API key as Authorization: Bearer, or as X-API-Key."


async def endpoint(scope: dict[str, Any], receive: Any, send: Any) -> None:
    try:
        caller = await _admit(scope)
    except (Refusal, Unavailable) as error:
        return await _Refuse(error)(scope, receive, send)
    tools = await asyncio.to_thread(import_module, "routesapp.api.mcp.tools")
    await tools.serve(caller, scope, receive, send)
    return None


async def _admit(scope: dict[str, Any]) -> identities.Identity:
    headers = headers_of(scope)
    if "origin" in headers and not _is_own(headers["origin"], headers.get("host", "")):
        raise Refusal(403, "A page from another origin cannot call /mcp.")
    if not identities.key_in(headers):
        raise Refusal(401, _NO_KEY, {"WWW-Authenticate": identities.CHALLENGE})
    return await identities.admit(scope, headers, TO_START)


def _is_own(origin: str, host: str) -> bool:
    """Agreeing with Host is not enough for a domain, which its owner can point at this server."""
    if settings.PATCHBAY_PUBLIC_URL and origin == settings.PATCHBAY_PUBLIC_URL:
        return True
    try:
        name = urlsplit(origin).hostname or ""
        return origin == f"http://{host}" and (name == "localhost" or bool(ip_address(name)))
    except ValueError:
        return False


class _Refuse(LeanConsumer):
    """Answers with an error, in the form that the rest of the API gives it."""

    def __init__(self, error: Exception) -> None:
        super().__init__()
        self._error = error

    async def handle(self, body: bytes) -> None:
        self.methods = (self.scope["method"],)
        await super().handle(body)

    async def respond(self, body: bytes) -> tuple[int, Any]:
        raise self._error
