"""Which executions a bulk retry or interrupt takes, and what people are told before it does."""

from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Count, QuerySet

from routesapp.executions import controls
from routesapp.models import Execution
from routesapp.reports.filters import UNMENDED

Rows = QuerySet[Execution]

_RETRY = "Those that have not ended, already have a retry, or went into a batch are left out."
_SUCCESSES = "So are those that are done or superseded, unless you filter by status or reason."
_KEEPS = "A recipe keeps its finished steps, and does not run them again."
_INTERRUPT = "Those that have ended are left out."


@dataclass(frozen=True)
class Selection:
    """The executions that an action takes. With `as_of`, no more than it would have taken then."""

    rows: Rows
    note: str

    @classmethod
    def to_retry(cls, rows: Rows, as_of: float | None, *, successes: bool) -> Self:
        """Undoing a bad night must not pay again for what went well, unless that was asked for."""
        rows = controls.retryable(rows if as_of is None else rows.filter(finished_at__lte=as_of))
        if successes:
            return cls(rows, f"{_RETRY} {_KEEPS}")
        return cls(rows.filter(UNMENDED), f"{_RETRY} {_SUCCESSES} {_KEEPS}")

    @classmethod
    def to_interrupt(cls, rows: Rows, as_of: float | None) -> Self:
        rows = rows if as_of is None else rows.filter(created_at__lte=as_of)
        return cls(controls.interruptible(rows), _INTERRUPT)

    def plan(self) -> dict[str, Any]:
        by_status = dict(self.rows.order_by("status").values_list("status").annotate(Count("id")))
        return {"count": sum(by_status.values()), "byStatus": by_status, "note": self.note}
