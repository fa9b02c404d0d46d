"""The base of the commands that show and change things: their refusals and their output."""

import getpass
import json
from collections.abc import Callable, Sequence
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import Error

from routesapp.bus.outages import is_outage
from routesapp.config.errors import EditError
from routesapp.executions.approvals import Conflict
from routesapp.management.stored import StoredCommand
from routesapp.management.terminal import printable, table
from routesapp.topics import TopicError


class OperatorCommand(StoredCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (EditError, Conflict, TopicError, CommandError) as error:
            raise CommandError(printable(str(error))) from None
        except Error as error:
            if not is_outage(error):
                raise
            raise CommandError(f"the database is unavailable: {error}") from None
        except KeyboardInterrupt:
            raise SystemExit(130) from None

    @property
    def by(self) -> str:
        try:
            return f"command ({getpass.getuser()})"
        except (KeyError, OSError):  # a container's user may have no name
            return "command"

    def say(self, text: str) -> None:
        self.stdout.write(printable(text))
        self.stdout.flush()

    def say_json(self, data: Any) -> None:
        self.stdout.write(json.dumps(data, indent=2))

    def say_rows(self, rows: Sequence[dict[str, Any]], columns: Sequence[str], empty: str) -> None:
        cells = [["-" if row[key] in (None, "") else row[key] for key in columns] for row in rows]
        self.say(table([key.upper() for key in columns], cells) if rows else empty)


class VerbCommand(OperatorCommand):
    """`patchbay NOUN VERB`, where each verb is a method that takes the options."""

    def verb(self, verbs: Any, method: Callable[..., None], json: bool = False) -> CommandParser:
        parser: CommandParser = verbs.add_parser(method.__name__, help=method.__doc__)
        if json:
            parser.add_argument("--json", action="store_true", dest="as_json")
        return parser

    def handle(self, *args: Any, verb: str, **options: Any) -> None:
        getattr(self, verb)(**options)
