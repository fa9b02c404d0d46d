"""Which rows a list, or a bulk action, is about. Each filter has an index behind it."""

from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from pydantic import AfterValidator, Field

from routesapp.bus.inputs import Input, Label, Moment, Pattern, moment_of
from routesapp.config.wording import nearest
from routesapp.executions import controls
from routesapp.models import Execution, Status
from routesapp.models.executions import DROP_REASONS
from routesapp.runtime.budget import LIMITS

ID_SLACK = 300  # seconds by which the time in an id may differ from its row's

Value = Annotated[Label, Field(min_length=1)]  # an unset shell variable must not mean "all"


def _reason(text: str) -> str:
    """A recipe may name a limit of its own, so only a near miss is refused."""
    if (close := nearest(text, (*DROP_REASONS, *LIMITS.values()))) not in (None, text):
        raise ValueError(f'did you mean "{close}"?')
    return text


class ExecutionFilter(Input):
    status: Status | None = None
    reason: Annotated[Value, AfterValidator(_reason)] | None = None
    agent: Value | None = None
    route: Value | None = None
    correlation_id: Value | None = None
    event_id: Value | None = None
    since: Moment | None = Field(None, description="A time, or an age such as `2h` or `7d`.")
    until: Moment | None = Field(None, description="A time, or an age.")

    def rows(self) -> QuerySet[Execution]:
        exact = ("status", "reason", "agent", "route", "correlation_id", "event_id")
        wanted: dict[str, Any] = self.model_dump(mode="json", include=set(exact), exclude_none=True)
        if self.since:
            since = moment_of(self.since)
            wanted |= {"created_at__gte": since, "id__gte": _id_at(since - ID_SLACK)}
        if self.until:
            until = moment_of(self.until)
            wanted |= {"created_at__lt": until, "id__lt": _id_at(until + ID_SLACK)}
        return Execution.objects.filter(**wanted).order_by("-id")

    def to_retry(self) -> QuerySet[Execution]:
        """Undoing a bad night must not pay again for the part of it that went well."""
        rows = controls.retryable(self.rows())
        if self.status or self.reason:
            return rows
        return rows.exclude(status=Status.DONE).exclude(reason="superseded")

    @property
    def is_empty(self) -> bool:
        return all(getattr(self, name) is None for name in ExecutionFilter.model_fields)


def _id_at(moment: float) -> str:
    """Ids start with their time, so the primary key serves as the index on it."""
    return f"{min(max(int(moment * 1e6), 0), 16**13 - 1):013x}"


class BulkAction(ExecutionFilter):
    dry_run: bool = Field(False, description="Only count.")


class EventFilter(Input):
    topic: Pattern | None = Field(None, description="A topic, or a pattern with `*` and `#`.")
    unmatched: bool = Field(False, description="Only events that started nothing.")
    correlation_id: Value | None = None


class ChangeFilter(Input):
    kind: Literal["route", "agent", "source"] | None = None
    name: Value | None = None
