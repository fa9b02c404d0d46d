"""Finds the stored events that a recipe may be given.

Those are all but Patchbay's own replies coming back, and events that their source barred, as by
`allowedAuthors`. Neither may start work, so neither steers it.
"""

import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile

from django.db import connection
from django.db.models import Q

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
    matcher = topics.Trie([(wanted.pattern, True)])
    candidates, parameters = _candidates(wanted)
    select = (
        "SELECT seq, id, topic, received_at FROM routesapp_event WHERE seq > %s AND NOT own"
        f" AND refusal IS NULL AND {candidates} ORDER BY seq LIMIT {PAGE}"
    )
    while page := sql.query(select, [seq, *parameters]):
        yield from ((id_, at) for _, id_, topic, at in page if matcher.match(topic))
        if len(page) < PAGE:
            return
        seq = page[-1][0]


def between(since: float, until: float, wanted: Wanted) -> Iterator[int]:
    """The `seq` of each matching event that was received in this time, in no order."""
    stem, matcher = stem_of(wanted.pattern), topics.Trie([(wanted.pattern, True)])
    rows = Event.objects.filter(beginning_with(stem) if stem else Q(), own=False, refusal=None)
    if wanted.subject:
        rows = rows.filter(subject=stored_subject(wanted))
    rows = rows.filter(received_at__gte=max(since, 0), received_at__lt=min(until, sys.maxsize))
    return (
        seq for seq, topic in rows.values_list("seq", "topic").iterator() if matcher.match(topic)
    )


def as_value(row: Event) -> values.Event:
    received_at = datetime.fromtimestamp(row.received_at, UTC)
    return values.Event(row.topic, row.payload, row.subject, row.actor, row.id, received_at)


def _candidates(wanted: Wanted) -> tuple[str, list[object]]:
    """A condition that takes the shortest way: the subject's index, a rare topic's, or arrival."""
    if wanted.subject:
        return "subject = %s", [stored_subject(wanted)]
    stem = stem_of(wanted.pattern)
    if (few := _if_rare(stem, exact=stem == wanted.pattern)) is not None:
        return f"seq IN ({', '.join(['%s'] * len(few)) or 'NULL'})", [*few]
    return "SUBSTR(topic, 1, %s) = %s", [len(stem), stem]


def _if_rare(stem: str, *, exact: bool) -> list[int] | None:
    """The `seq` of every event whose topic begins with these words, unless there are many."""
    where, parameters = "topic = %s", [stem]
    if not exact:
        if not stem or connection.vendor != "sqlite":  # PostgreSQL's index serves no prefix
            return None
        where, parameters = "topic >= %s AND topic < %s", [stem, f"{stem}/"]  # "/" follows "."
    rows = sql.query(f"SELECT seq FROM routesapp_event WHERE {where} LIMIT {RARE + 1}", parameters)
    return [seq for (seq,) in rows] if len(rows) <= RARE else None
