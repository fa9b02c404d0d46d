"""`history`: who changed the wiring, when, and how."""

from typing import Any

from django.core.management import CommandError, CommandParser
from django.db.models import Q

from routesapp.bus.sql import storable
from routesapp.management.operating import OperatorCommand
from routesapp.models import Change, moments
from routesapp.models.wiring import WIRING
from routesapp.registrar import live
from routesapp.reports import shapes
from routesapp.reports.changes import history_of


class Command(OperatorCommand):
    help = "Shows changes to routes, agents and sources, newest first, each with its diff."
    needs_workspace = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="only what has, or had, this name")
        parser.add_argument("--kind", choices=[kind.noun for kind in WIRING])
        parser.add_argument("--limit", type=int, default=20, help="default: 20")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, limit: int, **options: Any) -> None:
        if not 1 <= limit <= 100_000:
            raise CommandError("--limit is from 1 to 100000")
        live.refresh()  # with no server running, nobody has seen the latest edits yet
        named = history_of(storable(options["name"])) if options["name"] else Q()
        changes = Change.objects.filter(named, Q(kind=options["kind"]) if options["kind"] else Q())[
            :limit
        ]
        if options["json"]:
            self.say_json([shapes.change(change) for change in changes])
        else:
            entries = [f"{moments.iso(change.at)}  {change}\n{change.diff}" for change in changes]
            self.say("\n".join(entries) or "No changes recorded.")
