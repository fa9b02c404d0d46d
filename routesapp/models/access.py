"""Who may do what: the roles, which are Django groups, and API keys."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.core.exceptions import ValidationError
from django.db import models

from routesapp.models import moments
from routesapp.topics import TopicError, check_pattern


class Role(models.TextChoices):
    VIEWER = "viewer"
    PUBLISHER = "publisher"
    APPROVER = "approver"
    CALLER = "caller"
    OPERATOR = "operator"
    ADMIN = "admin"


# Permissions of which any one is enough.
TO_ANSWER = ("answer_approval", "control_execution")
TO_START = ("control_execution", "call_skill")

# The permissions of the roles that do one thing.
_NARROW_ROLES = {
    "add_event": {Role.PUBLISHER},
    "view_approval": {Role.APPROVER},
    "answer_approval": {Role.APPROVER},
    "call_skill": {Role.CALLER},
}


def roles_with(app: str, codename: str) -> set[Role]:
    """The rule that gives each permission, a new model's too, to roles."""
    verb, _, noun = codename.partition("_")
    if app != "routesapp" or noun == "apikey":
        return {Role.ADMIN}
    narrow = _NARROW_ROLES.get(codename, set())
    if verb == "view":
        return {*narrow, Role.VIEWER, Role.OPERATOR, Role.ADMIN}
    if narrow:
        return {*narrow, Role.OPERATOR, Role.ADMIN}
    is_a_control = verb not in ("add", "change", "delete")
    if is_a_control or noun == "route" or codename in ("change_approval", "change_reply"):
        return {Role.OPERATOR, Role.ADMIN}
    return {Role.ADMIN}


def admins() -> models.QuerySet[User]:
    """The people who can sign in and manage users. One must always be left."""
    has_the_role = models.Q(is_superuser=True) | models.Q(groups__name=Role.ADMIN)
    return User.objects.filter(has_the_role, is_active=True, is_staff=True)


def may(user: Any, needs: str | Sequence[str]) -> bool:
    """Whether a user or a key has this permission of Patchbay's, or one of these."""
    return any(user.has_perm(f"routesapp.{codename}") for codename in alternatives(needs))


def alternatives(needs: str | Sequence[str]) -> Sequence[str]:
    return [needs] if isinstance(needs, str) else needs


def grant_roles(**_: Any) -> None:
    """After each migration, give every role's group what the rule says."""
    for app in apps.get_app_configs():  # Django makes these one app at a time, some after this
        create_permissions(app, verbosity=0)
    known = Permission.objects.values_list("id", "content_type__app_label", "codename")
    for role in Role:
        group = Group.objects.get_or_create(name=role.value)[0]
        group.permissions.add(*(id_ for id_, app, name in known if role in roles_with(app, name)))


def digest_of(secret: str) -> str:
    """A key is long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class ApiKey(models.Model):
    """Make one with `ApiKey.issue`. Only a hash of the secret is stored."""

    name = models.CharField(max_length=100)
    role = models.CharField(max_length=20, choices=Role.choices)
    topics = models.JSONField(default=list, blank=True)  # what it may publish to; empty is all
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(max_length=12, editable=False)  # how a generated secret starts
    created_at = models.FloatField(editable=False)
    created_by = models.TextField(editable=False)
    revoked_at = models.FloatField(null=True, editable=False)

    class Meta:
        verbose_name = "API key"
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(revoked_at=None), name="apikey_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(
        cls, name: str, role: str, topics: Sequence[str] = (), *, by: str
    ) -> tuple["ApiKey", str]:
        """A new key and its secret, which cannot be had again. Raises ValidationError."""
        secret = f"pb_{secrets.token_hex(24)}"
        key = cls(name=name, role=role, topics=list(topics), created_by=by)
        key.digest, key.hint, key.created_at = digest_of(secret), secret[:9], moments.now()
        key.full_clean(validate_constraints=False)
        key.save()
        return key, secret

    def revoke(self) -> None:
        self.revoked_at = self.revoked_at or moments.now()
        self.save(update_fields=["revoked_at"])

    def clean(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9._ -]*", self.name):
            raise ValidationError({"name": "Use letters, digits, spaces, dots, _ and -."})
        if ApiKey.objects.filter(name=self.name, revoked_at=None).exclude(pk=self.pk).exists():
            raise ValidationError({"name": f'A key named "{self.name}" is in use.'})
        if self.topics and self.role != Role.PUBLISHER:
            raise ValidationError({"topics": "Only a publisher's key is limited to topics."})
        try:
            for pattern in self.topics or ():
                check_pattern(pattern)
        except TopicError as error:
            raise ValidationError({"topics": str(error)}) from None
