"""`tail`: events as they are stored."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.core.management import CommandParser

from routesapp import topics
from routesapp.management.operating import OperatorCommand
from routesapp.models import Event, moments
from routesapp.reports import shapes

POLL = 0.2
LATE = 10.0  # seconds; on PostgreSQL, an event may commit after one with a higher number
EXCERPT = 200


class Command(OperatorCommand):
    help = "Prints events as they are stored, until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("pattern", nargs="?", default="#", help="default: every topic")
        parser.add_argument("--json", action="store_true", help="one object on each line")

    def handle(self, *args: Any, pattern: str, **options: Any) -> None:
        wanted = topics.Trie([(topics.check_pattern(pattern), True)])
        newest = Event.objects.order_by("-seq").values_list("seq", flat=True).first() or 0
        self.stderr.write(f"Waiting for {pattern}. Ctrl-C stops.", str)
        with suppress(KeyboardInterrupt, BrokenPipeError):
            for seq, topic in _arrivals(newest):
                if wanted.match(topic) and (event := Event.objects.filter(seq=seq).first()):
                    self.say(json.dumps(shapes.event(event)) if options["json"] else _line(event))


def _arrivals(settled: int) -> Iterator[tuple[int, str]]:
    seen: dict[int, float] = {}
    while True:
        rows = Event.objects.filter(seq__gt=settled).order_by("seq").values_list("seq", "topic")
        for seq, topic in list(rows):
            if seq not in seen:
                seen[seq] = time.monotonic()
                yield seq, topic
        for seq in sorted(seen):
            if seq != settled + 1 and time.monotonic() - seen[seq] < LATE:
                break
            settled = seq
            del seen[seq]
        time.sleep(POLL)


def _line(event: Event) -> str:
    payload = json.dumps(event.payload, ensure_ascii=False)
    excerpt = payload if len(payload) <= EXCERPT else f"{payload[:EXCERPT]}…"
    return f"{moments.iso(event.received_at)}  {event.topic}  {event.id}  {excerpt}"
