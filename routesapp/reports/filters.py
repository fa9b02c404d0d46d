"""Which rows a list, or a bulk action, is about."""

from typing import Annotated, Any, Literal

from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet
from pydantic import AfterValidator, Field

from routesapp.bus.inputs import Input, Label, Moment, Pattern, moment_of
from routesapp.config.wording import nearest
from routesapp.models import Event, Execution, Status
from routesapp.models.executions import DROP_REASONS, SKIPPED
from routesapp.runtime.budget import LIMITS

ID_SLACK = 300  # seconds by which the time in an id may differ from its row's

# It ended without doing its work, no other execution did that work, and nobody has retried it.
UNMENDED = Q(
    Q(finished_at__isnull=False),
    ~Q(status=Status.DONE),
    ~Q(reason__in=("superseded", "batched")),
    ~Exists(Execution.objects.filter(retry_of=OuterRef("id"))),
)
NOT_SKIPPED = ~Q(reason=SKIPPED)

Value = Annotated[Label, Field(min_length=1)]  # an unset shell variable must not mean "all"


def _reason(text: str) -> str:
    """A recipe may name a limit of its own, so only a near miss is refused."""
    if (close := nearest(text, (*DROP_REASONS, SKIPPED, *LIMITS.values()))) not in (None, text):
        raise ValueError(f'did you mean "{close}"?')
    return text


class ApprovalFilter(Input):
    execution_id: Value | None = None


class Period(Input):
    since: Moment | None = Field(None, description="A time, or an age such as `2h` or `7d`.")
    until: Moment | None = Field(None, description="A time, or an age. It is not included.")

    def of_executions(self) -> Q:
        wanted: dict[str, Any] = {}
        if self.since:
            since = moment_of(self.since)
            wanted |= {"created_at__gte": since, "id__gte": _id_at(since - ID_SLACK)}
        if self.until:
            until = moment_of(self.until)
            wanted |= {"created_at__lt": until, "id__lt": _id_at(until + ID_SLACK)}
        return Q(**wanted)

    def of_events(self) -> Q:
        """The index on topics and times gives the first and last key, so no other row is read."""
        limits = {"received_at__gte": self.since, "received_at__lt": self.until}
        within = Q(**{lookup: moment_of(text) for lookup, text in limits.items() if text})
        if not within:
            return within
        keys = Event.objects.filter(within).aggregate(first=Min("seq"), last=Max("seq"))
        return within & Q(seq__range=(keys["first"] or 0, keys["last"] or 0))


class ExecutionFilter(Period):
    status: Status | None = None
    reason: Annotated[Value, AfterValidator(_reason)] | None = None
    agent: Value | None = None
    route: Value | None = None
    correlation_id: Value | None = None
    event_id: Value | None = None
    unmended: bool = Field(False, description="Only what did not succeed, and has no retry.")
    hide_skipped: bool = Field(False, description="Leave out what a recipe skipped.")

    def rows(self) -> QuerySet[Execution]:
        exact = ("status", "reason", "agent", "route", "correlation_id", "event_id")
        wanted: dict[str, Any] = self.model_dump(mode="json", include=set(exact), exclude_none=True)
        unmended = UNMENDED if self.unmended else Q()
        shown = NOT_SKIPPED if self.hide_skipped else Q()
        return Execution.objects.filter(self.of_executions(), unmended, shown, **wanted).order_by(
            "-id"
        )

    @property
    def names_an_ending(self) -> bool:
        return bool(self.status or self.reason)

    @property
    def is_empty(self) -> bool:
        return not any(
            getattr(self, name) for name in ExecutionFilter.model_fields if name != "hide_skipped"
        )


def _id_at(moment: float) -> str:
    """Ids start with their time, so the primary key serves as the index on it."""
    return f"{min(max(int(moment * 1e6), 0), 16**13 - 1):013x}"


class BulkAction(ExecutionFilter):
    dry_run: bool = Field(False, description="Only count.")
    as_of: Moment | None = Field(None, description="From a plan: take nothing that it left out.")


class EventFilter(Period):
    topic: Pattern | None = Field(None, description="A topic, or a pattern with `*` and `#`.")
    unmatched: bool = Field(False, description="Only events that started nothing.")
    correlation_id: Value | None = None
    subject: Value | None = None


class ChangeFilter(Input):
    kind: Literal["route", "agent", "source"] | None = None
    name: Value | None = None
