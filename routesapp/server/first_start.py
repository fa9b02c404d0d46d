"""Makes the first admin and API key, or takes them from the environment."""

import logging
import os
import secrets

from django.contrib.auth.models import Group, User
from django.db import IntegrityError, transaction

from routesapp.models import moments
from routesapp.models.access import ApiKey, Role, admins, digest_of

log = logging.getLogger(__name__)

ADMIN = "admin"
GIVEN_KEY = "PATCHBAY_API_KEY"


def set_up() -> str:
    """Make sure that there is an admin, and give the credentials to print on the first start."""
    password = os.environ.get("PATCHBAY_ADMIN_PASSWORD", "")
    key = os.environ.get(GIVEN_KEY, "").strip()
    try:
        return _set_up(password, key)
    except IntegrityError:  # another node got there first, and prints what it made
        return _set_up(password, key)


def _set_up(password: str, key: str) -> str:
    if key:
        _store_given_key(key)
    locked_out = bool(password) and not admins().exists()
    if admin := User.objects.filter(username=ADMIN).first():
        if password and not admin.check_password(password):
            admin.set_password(password)
            admin.save(update_fields=["password"])
        if locked_out:
            log.warning("no admin could sign in, so the user %s is one again", ADMIN)
            User.objects.filter(pk=admin.pk).update(
                is_active=True, is_staff=True, is_superuser=True
            )
    elif locked_out or not User.objects.filter(is_superuser=True).exists():
        return _create_first_admin(password, key)
    return ""


def _create_first_admin(password: str, key: str) -> str:
    generated = secrets.token_hex(12)
    admin = User(username=ADMIN, is_staff=True, is_superuser=True)
    admin.set_password(password or generated)  # too slow to do inside the transaction
    with transaction.atomic():
        admin.save()
        admin.groups.add(Group.objects.get(name=Role.ADMIN))
        secret = None if key else ApiKey.issue(_unused_key_name(), Role.ADMIN, by="first start")[1]
    lines = [
        f"  User:     {ADMIN}",
        f"  Password: {'set by PATCHBAY_ADMIN_PASSWORD' if password else generated}",
        f"  API key:  {secret or f'set by {GIVEN_KEY}'}",
    ]
    if secret or not password:
        lines.append("Keep these: they are shown only this once.")
    return "".join(f"\n{line}" for line in lines)


def _unused_key_name() -> str:
    taken = ApiKey.objects.filter(name="first", revoked_at=None).exists()
    return f"first-{secrets.token_hex(2)}" if taken else "first"


def _store_given_key(secret: str) -> None:
    """Store PATCHBAY_API_KEY in place of its earlier value, unless this one has been revoked."""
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
