"""Events as recipes see them, and the checks on what a recipe asks of the stored ones."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from routesapp import topics
from routesapp.runtime.times import read_time
from routesapp.runtime.values import Event, VerbError

MOST_EVENTS = 100_000  # the highest `limit` of ctx.events


class Wanted(NamedTuple):
    """Which events a recipe waits for, or reads."""

    pattern: str
    subject: str | None  # None is any subject

    @classmethod
    def checked(cls, pattern: object, subject: object) -> "Wanted":
        if not isinstance(pattern, str):
            raise VerbError(f'a pattern is text, such as "deploy.*.done", not {pattern!r}')
        if not isinstance(subject, str | None) or subject == "":
            raise VerbError(f"a subject is text, or None for any, not {subject!r}")
        try:
            return cls(topics.check_pattern(pattern), subject)
        except topics.TopicError as error:
            raise VerbError(f"{pattern!r} is not a pattern: {error}") from None

    def matches(self, event: Event) -> bool:
        return self.subject in (None, event.subject) and topics.matches(self.pattern, event.topic)

    def __str__(self) -> str:
        return f"{self.pattern} with the subject {self.subject}" if self.subject else self.pattern


@dataclass(frozen=True)
class Span:
    """From one time up to another, each as the recipe gave it. None leaves that end open."""

    since: str | None
    until: str | None

    @classmethod
    def checked(cls, since: object, until: object) -> "Span":
        return cls(_time("since", since), _time("until", until))

    def at(self, now: float) -> tuple[float, float]:
        """Raises VerbError if the ends are the wrong way round, which no event could match."""
        since = read_time(self.since, now) if self.since else float("-inf")
        until = read_time(self.until, now) if self.until else float("inf")
        if since > until:
            raise VerbError(f"since={self.since!r} is later than until={self.until!r}; swap them")
        return since, until


def _time(name: str, given: object) -> str | None:
    if given is None:
        return None
    text = given.isoformat() if isinstance(given, datetime) else given
    try:
        read_time(text if isinstance(text, str) else "", 0)
    except ValueError as error:
        raise VerbError(f"{name}={given!r} is not a time: {error}") from None
    return str(text)


def check_limit(limit: object) -> None:
    if type(limit) is not int or not 1 <= limit <= MOST_EVENTS:
        raise VerbError(f"limit is a whole number from 1 to {MOST_EVENTS:,}, not {limit!r}")


def too_many(wanted: Wanted, limit: int) -> str:
    return f"more than {limit:,} events match {wanted}; raise limit, or narrow since and until"


def as_data(event: Event) -> dict[str, Any]:
    """The event as JSON data, for the journal."""
    data = {name: getattr(event, name) for name in ("id", "topic", "subject", "actor", "payload")}
    return data | {"received_at": event.received_at.timestamp()}


def from_data(data: dict[str, Any]) -> Event:
    fields: dict[str, Any] = {
        **data,
        "received_at": datetime.fromtimestamp(data["received_at"], UTC),
    }
    return Event(**fields)
