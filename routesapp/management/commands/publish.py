"""`publish`: store one event, and perhaps wait for what it starts."""

import os
import sys
import time
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from routesapp.api import intake
from routesapp.bus import publish, strict_json
from routesapp.management.operating import OperatorCommand
from routesapp.management.terminal import printable
from routesapp.models import Event, Execution, Status
from routesapp.registrar import live
from routesapp.reports import shapes

MAX_PAYLOAD = 5 * 1024 * 1024  # as for a request's body
POLL = 0.05
ROUTING_PATIENCE = 5.0  # seconds; a server sees a command's event in a fraction of one
NOTICE_AFTER = 2.0  # seconds of waiting before saying for what


class Command(OperatorCommand):
    help = "Publishes an event."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("topic")
        parser.add_argument("--payload", default="{}", help="JSON, @FILE, or - for standard input")
        parser.add_argument("--subject", help="what it is about, such as acme/site#12")
        parser.add_argument("--wait", action="store_true", help="print the results")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, topic: str, wait: bool, as_json: bool, **options: Any) -> None:
        event = {"topic": topic, "subject": options["subject"]}
        new_event = intake.new_event_of({**event, "payload": _payload(options["payload"])})
        new_event.publisher = self.by
        if why := intake.forbidden(topic):
            raise CommandError(why)
        [receipt] = publish.publish(new_event)
        if wait:
            _wait_for_routing(receipt.id)
            self._report(topic, self._results(receipt.id), as_json)
        elif as_json:
            self.say_json(intake.receipt_of(receipt))
        else:
            self.say(receipt.id)

    def _results(self, event_id: str) -> list[dict[str, Any]]:
        rows = Execution.objects.filter(event_id=event_id).defer("tree_json").order_by("id")
        quiet_until = time.monotonic() + NOTICE_AFTER
        told: set[str] = set()
        while unfinished := shapes.executions(rows.filter(finished_at=None)):
            if time.monotonic() > quiet_until:
                for notice in sorted({_waiting_for(each) for each in unfinished} - told):
                    told.add(notice)
                    self.stderr.write(printable(notice), str)
            time.sleep(POLL)
        return shapes.executions(rows)

    def _report(self, topic: str, results: list[dict[str, Any]], as_json: bool) -> None:
        if as_json:
            self.say_json(results)
        elif results:
            self.say("\n\n".join(map(_result, results)))
        if not results:
            raise CommandError(f"nothing ran; `explain {topic}` says why")
        if failed := sum(result["status"] != Status.DONE for result in results):
            raise CommandError(f"{failed} of {len(results)} did not end as done")


def _payload(given: str) -> Any:
    try:
        if given == "-":
            content = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
        elif given.startswith("@"):
            with open(os.path.expanduser(given[1:]), "rb") as file:
                content = file.read(MAX_PAYLOAD + 1)
        else:
            content = os.fsencode(given)
        if len(content) > MAX_PAYLOAD:
            raise CommandError(f"--payload is over {MAX_PAYLOAD >> 20} MB")
        return strict_json.read(content)
    except OSError as error:
        raise CommandError(f"cannot read {given[1:]}: {error.strerror}") from None
    except strict_json.BadJson as error:
        raise CommandError(f"--payload: {error}") from None


def _wait_for_routing(event_id: str) -> None:
    """For as long as a server works through what came before it."""
    unrouted = Event.objects.filter(routed_with=None).order_by("seq").values_list("seq", flat=True)
    oldest, deadline = unrouted.first(), time.monotonic() + ROUTING_PATIENCE
    while unrouted.filter(id=event_id).exists():
        if (now := unrouted.first()) != oldest:
            oldest, deadline = now, time.monotonic() + ROUTING_PATIENCE
        elif time.monotonic() > deadline:
            raise CommandError(_why_unrouted(event_id))
        time.sleep(POLL)


def _why_unrouted(event_id: str) -> str:
    if settings.PATCHBAY_WORKSPACE.is_dir() and live.refresh().policy is None:
        return f"policy.yaml is broken, so dispatch is held; {event_id} runs once it is mended"
    return f"no server is routing events; {event_id} is stored, and runs once `serve` is"


def _waiting_for(execution: dict[str, Any]) -> str:
    what = f"{execution['agent'] or execution['skill']} is {execution['status']}"
    if execution["pending"]:
        return (
            f"{what}: {execution['pending'][0]['prompt']}\n"
            f"Answer with `executions answer {execution['id']} --approve` or `--reject`."
        )
    return f"{what}. {execution['detail']}".rstrip()


def _result(execution: dict[str, Any]) -> str:
    reason = f" ({execution['reason']})" if execution["reason"] else ""
    heading = f"{execution['agent'] or '?'} · {execution['skill']}: {execution['status']}{reason}"
    body = dict.fromkeys(filter(None, (execution["text"], execution["detail"])))
    return "\n".join([heading, *body])
