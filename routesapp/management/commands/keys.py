"""`keys`: create, list and revoke API keys."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from routesapp.bus.sql import storable
from routesapp.management.operating import VerbCommand
from routesapp.models import ApiKey, Role
from routesapp.models.moments import iso


class Command(VerbCommand):
    help = "Creates, lists and revokes API keys."

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        create = self.verb(verbs, self.create)
        create.add_argument("name")
        create.add_argument("--role", required=True, choices=Role.values)
        create.add_argument(
            "--topic", action="append", metavar="PATTERN", help="limits a publisher; may repeat"
        )
        self.verb(verbs, self.list, json=True)
        self.verb(verbs, self.revoke).add_argument("name")

    def create(self, name: str, role: str, topic: Sequence[str] | None, **_: Any) -> None:
        """make a key, and print it this once"""
        try:
            self.say(ApiKey.issue(name, role, topic or (), by=self.by)[1])
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None

    def list(self, as_json: bool, **_: Any) -> None:
        """list the keys, without their secrets"""
        keys = [_shape(key) for key in ApiKey.objects.order_by("name", "id")]
        if as_json:
            return self.say_json(keys)
        rows = [
            {
                **key,
                "topics": " ".join(key["topics"]),
                "created": key["createdAt"],
                "revoked": key["revokedAt"],
            }
            for key in keys
        ]
        columns = ("name", "role", "topics", "prefix", "created", "revoked")
        return self.say_rows(rows, columns, "No keys.")

    def revoke(self, name: str, **_: Any) -> None:
        """stop a key from working, on open sockets too"""
        key = ApiKey.objects.filter(name=storable(name), revoked_at=None).first()
        if key is None:
            raise CommandError(f'no key in use is named "{name}"; `keys list` shows them')
        key.revoke()
        self.say(f"Revoked {name}.")


def _shape(key: ApiKey) -> dict[str, Any]:
    return {
        "name": key.name,
        "role": key.role,
        "topics": key.topics or [],
        "prefix": key.hint,
        "createdAt": iso(key.created_at),
        "createdBy": key.created_by,
        "revokedAt": iso(key.revoked_at),
    }
