"""`explain`: what fires for a topic or a past event, and why the rest does not."""

from typing import Any

from django.core.management import CommandError, CommandParser

from routesapp.api.backtest import Period
from routesapp.bus.sql import storable
from routesapp.management.operating import OperatorCommand
from routesapp.management.terminal import table
from routesapp.models import Event
from routesapp.registrar import live
from routesapp.routing import backtest
from routesapp.routing.explain import explain_event, explain_topic
from routesapp.topics import check_topic


class Command(OperatorCommand):
    help = "Says what fires for a topic or a past event, and why each near miss does not."
    needs_workspace = True

    def add_arguments(self, parser: CommandParser) -> None:
        subject = parser.add_mutually_exclusive_group(required=True)
        subject.add_argument("topic", nargs="?")
        subject.add_argument("--event", metavar="ID", help="what happened to this stored event")
        subject.add_argument("--unmatched", action="store_true", help="topics that start nothing")
        parser.add_argument("--content", help="with a topic: the text that keywords look at")
        parser.add_argument("--since", default="7d", help="with --unmatched; default: 7d")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        answer = _answer(options)
        if options["json"]:
            self.say_json(answer)
        else:
            self.stdout.write(_unmatched(answer) if options["unmatched"] else _explained(answer))


def _answer(options: dict[str, Any]) -> Any:
    snapshot = live.refresh()
    for problem in snapshot.problems:
        if problem.file == ".":
            raise CommandError(problem.message)
    if options["unmatched"]:
        return backtest.unmatched(snapshot, Period.read({"since": options["since"]}).start)
    if options["event"] is None:
        return explain_topic(snapshot, check_topic(options["topic"]), options["content"])
    if (event := Event.objects.filter(id=storable(options["event"])).first()) is None:
        raise CommandError(f"no event has the id {options['event']!r}")
    return explain_event(snapshot, event)


def _explained(answer: dict[str, Any]) -> str:
    past = any(entry["executionId"] for entry in (*answer["matches"], *answer["misses"]))
    fires = "fired" if past else "fires"
    parts = [f"Nothing {fires} for {answer['topic']}."]
    if answer["matches"]:
        rows = [
            (m["route"] or f"({m['routedBy']})", m["skill"], m["agent"], _note(m))
            for m in answer["matches"]
        ]
        parts = [f"{answer['topic']} {fires}:", table(("ROUTE", "SKILL", "AGENT", "NOTE"), rows)]
    if answer["waits"]:
        rows_ended = [(wait["executionId"], wait["why"]) for wait in answer["waits"]]
        parts += ["", table(("EXECUTION", "WAIT"), rows_ended)]
    if answer["misses"]:
        rows_missed = [(miss["route"] or "(implicit)", miss["why"]) for miss in answer["misses"]]
        parts += ["", table(("NEAR MISS", "WHY NOT"), rows_missed)]
    if more := answer["moreMisses"]:
        parts.append(f"{more:,} more, less likely, not shown.")
    return "\n".join(parts)


def _note(match: dict[str, Any]) -> str:
    execution = match["executionId"] and f"{match['status']}, as execution {match['executionId']}."
    return " ".join(filter(None, (execution, match["guard"])))


def _unmatched(found: list[dict[str, Any]]) -> str:
    if not found:
        return "Every topic seen in that time starts something."
    rows = [(f["topic"], f"{f['count']:,}", f["timestamp"], f["id"]) for f in found]
    return table(("TOPIC", "EVENTS", "LATEST", "ITS ID"), rows)
