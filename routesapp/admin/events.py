"""Events: what came in, what it started, and replay."""

import json
from collections import Counter
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from routesapp import topics
from routesapp.admin import confirming, markup
from routesapp.admin.controls import CONTROL, Control, Facts, Link, counted
from routesapp.admin.executions import summaries
from routesapp.admin.paging import ColumnFilter, Condition, column_filter
from routesapp.admin.records import RecordAdmin, shown
from routesapp.config.errors import Flaw, Invalid
from routesapp.executions import controls
from routesapp.models import Event, Execution, Source
from routesapp.registrar import live
from routesapp.reports.filters import Period
from routesapp.routing import traffic

MOST_REPLAYED = 1000
TOPICS_LISTED = 10
MOST_TOPICS = 10_000  # different ones, that a search by pattern can name in its query


class ResultFilter(ColumnFilter):
    title = parameter_name = "result"
    indexed = False

    def values(self) -> list[str]:
        return ["matched", "unmatched", "refused", "waiting"]

    def where(self, value: str) -> Q:
        own = Q(*(Q(topic__startswith=start) for start in topics.RESERVED), _connector=Q.OR)
        return {
            "matched": Q(matched__gt=0),
            "unmatched": Q(matched=0, routed_with__isnull=False) & ~own,
            "refused": Q(refusal__isnull=False),
            "waiting": Q(routed_with__isnull=True),
        }.get(value, Q(pk__isnull=True))


@admin.register(Event)
class EventAdmin(RecordAdmin):
    page_template = "admin/patchbay/event.html"
    nothing_yet = "Events appear here as sources, clients and agents publish them."
    list_display = ("topic_", "result", "subject_", "origin", "received")
    list_filter = (
        ResultFilter,
        column_filter("source", lambda: live.current().sources, indexed=False),
        column_filter("subject", [], indexed=False),
    )
    within = staticmethod(Period.of_events)
    search_fields = ("correlation_id", "id")
    search_help_text = "A pattern, the start of a topic, or an id"
    actions = ("replay_selected",)
    controls = (
        Control("replay", "Replay", "replay", CONTROL, lambda e: e.topic != topics.REQUEST),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return Event.objects.defer("payload_json")

    def search_further(self, text: str) -> Condition:
        if not {"*", "#"} & set(text.split(".")):
            return Condition(traffic.beginning_with(text.rstrip("*#")))
        pattern = topics.Trie([(text, True)])
        names = [topic.name for topic in traffic.by_topic(0, text) if pattern.match(topic.name)]
        if len(names) > MOST_TOPICS:
            why = f"this matches more than {MOST_TOPICS:,} different topics; make it narrower"
            raise Invalid(Flaw((), why))
        return Condition(Q(topic__in=names))

    @admin.display(description="topic")
    def topic_(self, event: Event) -> str | None:
        return markup.code(event.topic)

    @admin.display(description="subject")
    def subject_(self, event: Event) -> str | None:
        url = markup.list_url(Event, subject=event.subject)
        return event.subject and markup.link(url, markup.brief(event.subject, 40))

    @admin.display(description="from")
    def origin(self, event: Event) -> str:
        return markup.named(Source, event.source) or markup.brief(event.actor or "", 40)

    def received(self, event: Event) -> str | None:
        return markup.exact(event.received_at)

    def result(self, event: Event) -> str:
        if event.routed_with is None:
            return markup.badge("queued", "waiting")
        if event.matched:
            url = markup.list_url(Execution, q=event.id)
            return markup.link(url, counted(event.matched, "execution"))
        own = event.topic.startswith(topics.RESERVED)
        return markup.badge("none", "no listener") if own else markup.badge("unmatched")

    def facts(self, event: Event) -> Facts:
        parent, first = event.parent_id, event.replay_of
        return {
            "Topic": markup.code(event.topic),
            "Result": self.result(event),
            "Refused": event.refusal,
            **{f"CloudEvent {key}": str(value) for key, value in (event.cloud_event or {}).items()},
            "Received": markup.exact(event.received_at),
            "Source": markup.named(Source, event.source),
            "Subject": event.subject,
            "Actor": event.actor,
            "Caused by": parent and markup.link(markup.page_url(Execution, parent), parent),
            "Replay of": first and markup.link(markup.list_url(Event, q=first), first),
            "Hop": event.hop,
            "Id": markup.code(event.id),
            "Correlation": markup.link(
                markup.list_url(Event, q=event.correlation_id), markup.code(event.correlation_id)
            ),
        }

    def links(self, request: HttpRequest, event: Event) -> list[Link]:
        links = [
            Link("Trace", "timeline", markup.canvas_url("trace", event.correlation_id)),
            Link("Explain", "help", markup.canvas_url("explain", event=event.id)),
        ]
        if request.user.has_perm("routesapp.add_route") and event.topic != topics.REQUEST:
            links.append(
                Link("Route this topic", "add", markup.canvas_url("new", topic=event.topic))
            )
        return links

    def panels(self, request: HttpRequest, event: Event) -> dict[str, Any]:
        return {
            **super().panels(request, event),
            "payload": shown(json.dumps(event.payload, indent=2, ensure_ascii=False)),
            "executions": summaries(event.executions.order_by("id")),
        }

    def replay(self, request: HttpRequest, event: Event) -> str:
        receipt = controls.republish(event, by=request.user.get_username())
        copy = Event.objects.only("seq").get(id=receipt.id)
        if receipt.duplicate:
            messages.warning(request, "It was already replayed. This is that copy; nothing is new.")
        else:
            messages.success(request, "Replayed through today's routes. This is the copy.")
        return markup.page_url(Event, copy.pk)

    @admin.action(description="Replay selected events", permissions=["control"])
    def replay_selected(self, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
        asked_at = confirming.asked_at(request)
        routable = events.exclude(topic=topics.REQUEST)
        routable = routable.filter(received_at__lte=asked_at) if asked_at else routable
        found = sorted(routable.values_list("pk", "topic")[: MOST_REPLAYED + 1])
        if len(found) > MOST_REPLAYED:
            messages.error(request, f"Replay at most {MOST_REPLAYED:,} events at once.")
            return None
        if not asked_at:
            return _ask_to_replay(request, Counter(topic for _, topic in found))
        replay = partial(controls.republish, by=request.user.get_username(), asked_at=asked_at)
        with transaction.atomic():  # one by one, as a payload may be megabytes
            skipped = sum(replay(Event.objects.get(pk=key)).duplicate for key, _ in found)
        already = f" {skipped:,} had been replayed already." if skipped else ""
        messages.success(request, f"Replayed {counted(len(found) - skipped, 'event')}.{already}")
        return None


def _ask_to_replay(request: HttpRequest, by_topic: Counter[str]) -> HttpResponse:
    lines = [f"{count:,} on {topic}" for topic, count in by_topic.most_common(TOPICS_LISTED)]
    if len(by_topic) > TOPICS_LISTED:
        lines.append(f"The rest on {counted(len(by_topic) - TOPICS_LISTED, 'other topic')}")
    note = (
        "A copy of each goes through today's routes, and every route that matches calls its agent."
    )
    title = f"Replay {counted(by_topic.total(), 'event')}?"
    return confirming.ask(request, title, lines, note, f"Replay {by_topic.total():,}")
