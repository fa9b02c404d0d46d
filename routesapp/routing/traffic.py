"""Stored events by topic, read from the index alone."""

import heapq
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from routesapp.bus.event_search import beginning_with, stem_of
from routesapp.models import Event
from routesapp.models.moments import iso

EXAMPLES = 5


class Topic(NamedTuple):
    name: str
    events: int
    latest: float


def by_topic(since: float, pattern: str = "#") -> list[Topic]:
    """The topics that begin as the pattern does, the most recent first."""
    stem = stem_of(pattern)
    rows = Event.objects.filter(beginning_with(stem) if stem else Q(), received_at__gte=since)
    grouped = rows.values_list("topic").annotate(Count("received_at"), Max("received_at"))
    return sorted(map(Topic._make, grouped), key=lambda topic: -topic.latest)


def events_of(topic: str, since: float) -> QuerySet[Event]:
    """Newest first."""
    return Event.objects.filter(topic=topic, received_at__gte=since).order_by("-received_at")


def examples(topics: Iterable[Topic], since: float) -> list[dict[str, Any]]:
    """The newest few events of these topics."""
    recent = heapq.nlargest(EXAMPLES, topics, key=lambda topic: topic.latest)
    events = [
        event
        for topic in recent
        for event in events_of(topic.name, since).defer("payload_json")[:EXAMPLES]
    ]
    return [example(e) for e in heapq.nlargest(EXAMPLES, events, key=lambda e: e.received_at)]


def example(event: Event) -> dict[str, Any]:
    return {"id": event.id, "topic": event.topic, "timestamp": iso(event.received_at)}
