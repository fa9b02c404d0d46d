"""Finds the stored events that a recipe may be given.

Those are all but Patchbay's own replies coming back, and events that their source barred, as by
`allowedAuthors`. Neither may start work, so neither steers it.
"""

import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile

from django.db import connection
from django.db.models import Q, QuerySet

from routesapp import topics
from routesapp.bus import sql
from routesapp.models import Event
from routesapp.runtime import values
from routesapp.runtime.events import Wanted

RARE = 200  # events of a topic, up to which its index is a shorter way than the order of arrival
PAGE = 200


def beginning_with(start: str) -> Q:
    """Events whose topic starts so, in a form that the index on topics can serve."""
    if connection.vendor == "sqlite":  # its LIKE ignores letter case, and so also the index
        return Q(topic__gte=start, topic__lt=start + chr(sys.maxunicode))
    return Q(topic__startswith=start)


def stem_of(pattern: str) -> str:
    """The words of a pattern before its first wildcard."""
    return ".".join(takewhile(lambda word: word not in ("*", "#"), pattern.split(".")))


def stored_subject(wanted: Wanted) -> str:
    """The subject as an event would hold it; empty for any."""
    return sql.storable((wanted.subject or "")[:500])


def after(seq: int, wanted: Wanted) -> Iterator[tuple[str, float]]:
    """The id and time of each matching event that was stored after this one, oldest first."""
    rows, matcher = _narrowed(wanted).order_by("seq"), topics.Trie([(wanted.pattern, True)])
    columns = rows.values_list("seq", "id", "topic", "received_at")
    while page := list(columns.filter(seq__gt=seq)[:PAGE]):
        yield from ((id_, at) for _, id_, topic, at in page if matcher.match(topic))
        if len(page) < PAGE:
            return
        seq = page[-1][0]


def between(since: float, until: float, wanted: Wanted) -> Iterator[int]:
    """The `seq` of each matching event that was received in this time, in no order."""
    stem, matcher = stem_of(wanted.pattern), topics.Trie([(wanted.pattern, True)])
    rows = _givable(wanted).filter(beginning_with(stem) if stem else Q())
    rows = rows.filter(received_at__gte=max(since, 0), received_at__lt=min(until, sys.maxsize))
    return (
        seq for seq, topic in rows.values_list("seq", "topic").iterator() if matcher.match(topic)
    )


def as_value(row: Event) -> values.Event:
    received_at = datetime.fromtimestamp(row.received_at, UTC)
    return values.Event(row.topic, row.payload, row.subject, row.actor, row.id, received_at)


def _givable(wanted: Wanted) -> QuerySet[Event]:
    rows = Event.objects.filter(own=False, refusal=None)
    return rows.filter(subject=stored_subject(wanted)) if wanted.subject else rows


def _narrowed(wanted: Wanted) -> QuerySet[Event]:
    """The candidates, by the shortest way: the subject's index, a rare topic's, or arrival."""
    rows, stem = _givable(wanted), stem_of(wanted.pattern)
    if wanted.subject or not stem:
        return rows
    exact = stem == wanted.pattern
    if exact or connection.vendor == "sqlite":  # PostgreSQL's index serves no prefix
        indexed = Event.objects.filter(
            Q(topic=stem) if exact else beginning_with(f"{stem}.") | Q(topic=stem)
        )
        if len(few := list(indexed.values_list("seq", flat=True)[: RARE + 1])) <= RARE:
            return rows.filter(seq__in=few)
    return rows.filter(topic__startswith=stem)
