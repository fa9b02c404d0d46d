"""The first user and the first key, and the variables that set them."""

import logging
import os
import secrets

from django.contrib.auth.models import Group, User
from django.db import IntegrityError, transaction

from routesapp.models import moments
from routesapp.models.access import ApiKey, Role, digest_of

log = logging.getLogger(__name__)

ADMIN = "admin"
GIVEN_KEY = "PATCHBAY_API_KEY"


def set_up() -> str:
    """What to print after the address. A generated secret is in it once, and never again."""
    password = os.environ.get("PATCHBAY_ADMIN_PASSWORD", "")
    key = os.environ.get(GIVEN_KEY, "").strip()
    try:
        return _set_up(password, key)
    except IntegrityError:  # another node got there first, and prints what it made
        return _set_up(password, key)


def _set_up(password: str, key: str) -> str:
    if key:
        _adopt(key)
    if admin := User.objects.filter(username=ADMIN).first():
        if password and not admin.check_password(password):
            admin.set_password(password)
            admin.save(update_fields=["password"])
    elif not User.objects.filter(is_superuser=True).exists():
        return _first(password, key)
    return ""


def _first(password: str, key: str) -> str:
    generated = secrets.token_hex(12)
    admin = User(username=ADMIN, is_staff=True, is_superuser=True)
    admin.set_password(password or generated)  # slow, and a cluster ends an idle transaction
    with transaction.atomic():
        admin.save()
        admin.groups.add(Group.objects.get(name=Role.ADMIN))
        secret = None if key else ApiKey.issue(_free_name(), Role.ADMIN, by="first start")[1]
    lines = [
        f"  User:     {ADMIN}",
        f"  Password: {'set by PATCHBAY_ADMIN_PASSWORD' if password else generated}",
        f"  API key:  {secret or f'set by {GIVEN_KEY}'}",
    ]
    if secret or not password:
        lines.append("Keep these: they are shown only this once.")
    return "".join(f"\n{line}" for line in lines)


def _free_name() -> str:
    taken = ApiKey.objects.filter(name="first", revoked_at=None).exists()
    return f"first-{secrets.token_hex(2)}" if taken else "first"


def _adopt(secret: str) -> None:
    """A new value replaces the old one. A revoked one stays revoked."""
    if known := ApiKey.objects.filter(digest=digest_of(secret)).first():
        if known.revoked_at:
            log.warning("%s holds a key that was revoked; give it a new value", GIVEN_KEY)
        return
    fields = {"digest": digest_of(secret), "role": Role.ADMIN, "topics": [], "hint": ""}
    ApiKey.objects.update_or_create(
        name=GIVEN_KEY,
        revoked_at=None,
        defaults={**fields, "created_at": moments.now(), "created_by": "the environment"},
    )
