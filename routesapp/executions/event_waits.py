"""Waits for events: which event ends one, and which waits a new event may end.

A run takes its event itself, from the stored ones, so the order in which a wait and its event came
makes no difference. Routing only wakes the parked executions that an event may interest.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from routesapp import topics
from routesapp.bus import event_search, sql
from routesapp.models import Event, GivenEvent, moments
from routesapp.runtime import values
from routesapp.runtime.events import Wanted
from routesapp.runtime.parking import Awaited


def earliest(execution_id: str, wait: Awaited) -> str | None:
    """The id of the event that ends this wait, if that has come."""
    select = 'SELECT "key", event_id FROM routesapp_givenevent WHERE execution_id = %s'
    given: dict[str, str] = dict(sql.query(select, [execution_id]))
    if wait.key in given or wait.wanted is None:
        return given.get(wait.key)
    [(own_seq, batch)] = sql.query(
        "SELECT e.seq, x.batch FROM routesapp_execution x"
        " JOIN routesapp_event e ON e.id = x.event_id WHERE x.id = %s",
        [execution_id],
    )
    had = set(given.values())
    if batch:
        members = sql.query("SELECT event_id FROM routesapp_execution WHERE batch = %s", [batch])
        had.update(id_ for (id_,) in members)
    for id_, received_at in event_search.after(own_seq, wait.wanted):
        if id_ not in had:
            came_too_late = wait.until < min(received_at, moments.now())
            return None if came_too_late else id_
    return None


def take(execution_id: str, wait: Awaited) -> values.Event | None:
    """Give a wait its event, which no other wait of the execution then gets."""
    if (id_ := earliest(execution_id, wait)) is None or wait.wanted is None:
        return None
    row = GivenEvent(
        execution_id=execution_id, key=wait.key, event_id=id_, pattern=wait.wanted.pattern
    )
    GivenEvent.objects.bulk_create([row], ignore_conflicts=True)
    return event_search.as_value(Event.objects.get(id=id_))


def give_back(execution_id: str, key: str) -> None:
    """Free the event of a wait that was cancelled before the recipe saw it, for a later wait."""
    GivenEvent.objects.filter(execution=execution_id, key=key).delete()


# A wait is found from a topic by an index, however many waits there are. Its *form* is its pattern
# with every word hidden, such as `w.*.w`, and there are few forms. A topic fits a form in at most
# one way, which gives the one `lookup` that such a wait must have.


def columns_of(wanted: Wanted) -> dict[str, Any]:
    """What a stored Wait needs in order to be found."""
    head, gap, rest = wanted.pattern.partition("#")
    words = (head + gap + rest.rpartition("#")[2]).split(".")  # from the first # to the last is one
    subject = event_search.stored_subject(wanted)
    return {
        "pattern": wanted.pattern,
        "subject": subject or None,
        "form": ".".join(word if word in ("*", "#") else "w" for word in words),
        "lookup": f"{'.'.join(words)} {subject}",
    }


def waiting_for(events: Sequence[tuple[str, str | None]]) -> list[tuple[str, str]]:
    """The execution and pattern of each stored wait that one of these topics and subjects fits."""
    if not (forms := _forms_in_use()):
        return []
    topics_by_lookup: dict[str, set[str]] = {}
    for topic, subject in set(events):
        for lookup in _lookups(topic, subject, forms):
            topics_by_lookup.setdefault(lookup, set()).add(topic)
    select = "SELECT execution_id, pattern, lookup FROM routesapp_wait WHERE lookup IN ({})"
    return [
        (id_, pattern)
        for id_, pattern, lookup in sql.query_in(select, list(topics_by_lookup))
        if pattern.count("#") < 2
        or any(topics.matches(pattern, t) for t in topics_by_lookup[lookup])
    ]


def _forms_in_use() -> list[list[str]]:
    """The query steps from form to form in the index, so the number of waits costs nothing."""
    rows = sql.query(
        "WITH RECURSIVE used(form) AS (SELECT MIN(form) FROM routesapp_wait UNION ALL"
        " SELECT (SELECT MIN(w.form) FROM routesapp_wait w WHERE w.form > used.form)"
        " FROM used WHERE form IS NOT NULL) SELECT form FROM used WHERE form IS NOT NULL"
    )
    return [form.split(".") for (form,) in rows]


def _lookups(topic: str, subject: str | None, forms: Iterable[list[str]]) -> Iterator[str]:
    for form in forms:
        words = topic.split(".")
        if "#" in form and len(words) >= len(form) - 1:
            gap = form.index("#")
            words[gap : gap + len(words) - len(form) + 1] = ["#"]
        if len(words) == len(form):
            pattern = ".".join(w if f == "w" else f for w, f in zip(words, form, strict=True))
            yield f"{pattern} "
            if subject:
                yield f"{pattern} {subject}"
