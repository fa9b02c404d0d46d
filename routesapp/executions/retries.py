"""The chain of an execution's retries. `controls.retry` adds to it."""

from collections import defaultdict
from collections.abc import Sequence

from routesapp.models import Execution, Status


def stands(retry: Execution) -> bool:
    """Whether it is doing the work, or has done it, so that another retry would do it twice."""
    return retry.finished_at is None or retry.status == Status.DONE


def latest_of(executions: Sequence[Execution]) -> dict[str, Execution]:
    """By id, the last retry of each that has one, counting retries of its retries.

    Where an execution has several, one that stands comes before a later one that failed.
    """
    events = {execution.event_id for execution in executions if execution.finished_at is not None}
    rows = Execution.objects.filter(event_id__in=events, routed_by="retry")
    below: dict[str | None, list[Execution]] = defaultdict(list)
    for retry in rows.defer("text", "tree_json").order_by("-id"):  # so each follows its own retries
        below[retry.retry_of].append(_foremost([retry, *below[retry.id]]))
    return {row.id: _foremost(below[row.id]) for row in executions if below[row.id]}


def _foremost(retries: list[Execution]) -> Execution:
    return max(retries, key=lambda retry: (stands(retry), retry.id))
