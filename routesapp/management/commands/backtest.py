"""`backtest`: what a changed workspace would have done with the stored events."""

import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from routesapp.api.backtest import Period
from routesapp.config.errors import Invalid
from routesapp.config.snapshot import Snapshot
from routesapp.management.remote import ask_server
from routesapp.management.stored import StoredCommand
from routesapp.management.terminal import printable, table
from routesapp.registrar import live
from routesapp.routing import backtest, proposal


class Command(StoredCommand):
    help = "Compares a changed workspace with the live one over stored events. Calls no agent."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("dir", nargs="?", type=Path, help="default: this workspace")
        parser.add_argument("--since", default="7d", help="a time or an age; default: 7d")
        parser.add_argument("--url", help="a running server to ask, with PATCHBAY_API_KEY")
        parser.add_argument("--json", action="store_true")

    def execute(self, *args: Any, **options: Any) -> str | None:
        if options["url"]:  # a checkout in CI has no database, and needs none
            return BaseCommand.execute(self, *args, **options)
        return super().execute(*args, **options)

    def handle(self, *args: Any, since: str, url: str | None, **options: Any) -> None:
        folder = options["dir"] or Path(settings.PATCHBAY_WORKSPACE)
        try:
            start, files = Period.read({"since": since}).start, _files(folder)
            recipes = proposal.recipe_hashes(folder)
            if url:
                body = {"files": files, "recipes": recipes, "since": since}
                result = ask_server(url, "POST", "/api/backtest", json=body)
            else:
                current = live.refresh()
                before = current if options["dir"] else Snapshot(folder)
                changed = proposal.unpack(files, current.cards)
                result = backtest.compare(before, changed, start, recipes)
        except Invalid as error:
            raise CommandError(printable("\n".join(f.message for f in error.flaws))) from error
        if options["json"]:
            self.stdout.write(json.dumps(result, indent=2))
        elif url or options["dir"]:
            parts = [_guards(result), _changed_files(result), _runs(result, "the live workspace")]
            self.stdout.write("\n\n".join(parts))
        else:
            self.stdout.write(_runs(result, "no wiring at all"))


def _files(folder: Path) -> dict[str, str]:
    try:
        files = proposal.pack(folder)
    except OSError as error:
        raise CommandError(f"cannot read the workspace {folder}: {error.strerror}") from error
    if not files:
        raise CommandError(f"{folder} is not a workspace: it has no routes.d or agents.d files")
    return files


def _guards(result: dict[str, Any]) -> str:
    rows = [
        (f"{w['kind']} {w['name']}", w["key"], _shown(w["before"]), _shown(w["after"]), w["why"])
        for w in result["weakened"]
    ]
    if not rows:
        return "No guard is weakened."
    count = "1 guard is" if len(rows) == 1 else f"{len(rows):,} guards are"
    return f"{count} weakened.\n\n{table(('WHERE', 'KEY', 'WAS', 'WOULD BE', 'SO'), rows)}"


def _shown(value: Any) -> str:
    return "(not set)" if value is None else json.dumps(value, ensure_ascii=False)


def _changed_files(result: dict[str, Any]) -> str:
    rows = [(f["change"], f["kind"], f["name"], ", ".join(f["keys"])) for f in result["files"]]
    if not rows:
        return "No route, agent, source, recipe, channel or policy differs."
    return table(("CHANGE", "KIND", "NAME", "KEYS"), rows)


def _runs(result: dict[str, Any], against: str) -> str:
    summary = (
        f"{result['changed']:,} of {result['events']:,} events since {result['since']} "
        f"would have gone differently than with {against}."
    )
    rows = [
        (
            f"{'+' if change['change'] == 'added' else '-'}{change['count']:,}",
            change["route"] or f"({change['routedBy']})",
            change["skill"],
            change["agent"] or "(no such agent)",
            next((f"{e['topic']} {e['id']}" for e in change["examples"]), ""),
        )
        for change in result["changes"]
    ]
    headings = ("RUNS", "ROUTE", "SKILL", "AGENT", "LATEST EXAMPLE")
    return f"{summary}\n\n{table(headings, rows)}" if rows else summary
