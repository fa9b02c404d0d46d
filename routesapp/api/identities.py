"""Who is calling: the holder of a key, or a person with a session."""

import asyncio
import io
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import Permission
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied

from routesapp.bus.background import in_thread
from routesapp.bus.lean import Refusal
from routesapp.models.access import ApiKey, alternatives, digest_of, may
from routesapp.topics import Trie

KEY_CACHE = 2.0  # seconds for which a revoked key may still publish
CHALLENGE = 'Bearer realm="Patchbay"'
NO_CREDENTIALS = "Send an API key as X-API-Key or as Authorization: Bearer, or log in."
BAD_KEY = "This API key is unknown or revoked."

_recent: dict[str, tuple[float, "asyncio.Task[Identity | None]"]] = {}


@dataclass(frozen=True)
class Identity:
    """Answers as a Django user does, so that one permission check serves both."""

    name: str
    scope: str  # keeps one caller's deduplication keys apart from another's
    permissions: frozenset[str]
    topics: Trie[bool] | None = None

    is_authenticated = is_active = True

    def __str__(self) -> str:
        return self.name

    def get_username(self) -> str:
        return self.name

    def has_perm(self, permission: str, obj: object = None) -> bool:
        return permission in self.permissions


def lacking(needs: str | Sequence[str]) -> str:
    either = " or ".join(alternatives(needs))
    return f"Your role does not allow this; it needs the permission {either}."


def key_in(headers: Mapping[str, str]) -> str | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return headers.get("x-api-key") or (token.strip() if scheme.lower() == "bearer" else None)


def holder_of(secret: str) -> Identity | None:
    key = ApiKey.objects.filter(digest=digest_of(secret), revoked_at=None).first()
    if key is None:
        return None
    granted = Permission.objects.filter(group__name=key.role).order_by()
    names = granted.values_list("content_type__app_label", "codename")
    topics = Trie((pattern, True) for pattern in key.topics) if key.topics else None
    return Identity(f"key:{key.name}", f"key:{key.pk}", frozenset(map(".".join, names)), topics)


async def admit(
    scope: dict[str, Any], headers: Mapping[str, str], needs: str | Sequence[str]
) -> Identity:
    """For consumers, which no middleware serves: a caller with this permission, or a Refusal."""
    if secret := key_in(headers):
        caller = await _recent_holder_of(secret)
    else:
        caller = await in_thread(_person, scope) if "cookie" in headers else None
    if caller is None:
        raise Refusal(401, BAD_KEY if secret else NO_CREDENTIALS, {"WWW-Authenticate": CHALLENGE})
    if not may(caller, needs):
        raise Refusal(403, lacking(needs))
    return caller


async def _recent_holder_of(secret: str) -> Identity | None:
    """Requests share one look-up. Only a key that was found stays, so the cache cannot swell."""
    expires, lookup = _recent.get(secret, (0.0, None))
    if lookup is None or expires < time.monotonic():
        lookup = asyncio.create_task(_look_up(secret))
        _recent[secret] = time.monotonic() + KEY_CACHE, lookup
    return lookup.result() if lookup.done() else await asyncio.shield(lookup)


async def _look_up(secret: str) -> Identity | None:
    caller = None
    try:
        caller = await in_thread(holder_of, secret)
    finally:
        if caller is None:
            _recent.pop(secret, None)
    return caller


def _person(scope: dict[str, Any]) -> Identity | None:
    request: Any = ASGIRequest({"method": "GET", **scope}, io.BytesIO())
    request.session = SessionStore(request.COOKIES.get("sessionid"))
    user: Any = auth.get_user(request)
    if not user.is_authenticated:
        return None
    try:
        SessionAuthentication().enforce_csrf(request)
    except PermissionDenied as error:
        raise Refusal(403, str(error)) from None
    return Identity(user.get_username(), f"user:{user.pk}", frozenset(user.get_all_permissions()))
