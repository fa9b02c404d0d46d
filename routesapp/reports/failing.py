"""Agents that can be reached, and whose work keeps failing all the same."""

from collections import defaultdict
from typing import Any

from routesapp.models import Change, Execution, Status
from routesapp.models.moments import iso
from routesapp.reports.summaries import line_of

RECENT = 500  # errors, and timeouts, that are looked at
FEWEST_ATTEMPTS = 2  # one failure may be the fault of its input


def failing_agents() -> dict[str, dict[str, Any]]:
    """By agent: since when, and why, its executions have all ended as `error` or `timeout`."""
    failures: dict[str, list[Any]] = defaultdict(list)
    for status in (Status.ERROR, Status.TIMEOUT):
        recent = Execution.objects.filter(status=status).order_by("-id")[:RECENT]
        for row in recent.values_list("agent", "id", "attempts", "finished_at", named=True):
            failures[row.agent or ""].append(row)
    created = Change.objects.filter(kind="agent", name__in=failures, action="created")
    for agent, at in created.filter(renamed_from=None).values_list("name", "at"):
        failures[agent] = [row for row in failures[agent] if row.finished_at >= at]  # its own
    streaks = {agent: _since_last_success(agent, rows) for agent, rows in failures.items() if rows}
    return {
        agent: _describe(streak)
        for agent, streak in streaks.items()
        if sum(row.attempts for row in streak) >= FEWEST_ATTEMPTS
    }


def _since_last_success(agent: str, failures: list[Any]) -> list[Any]:
    """Oldest first. Both searches start at the latest failure, so neither reads a whole backlog."""
    failures = sorted(failures, key=lambda row: row.id)
    done = Execution.objects.filter(agent=agent, status=Status.DONE).values_list("id", flat=True)
    if done.filter(id__gt=failures[-1].id).order_by("id").first():
        return []
    among = done.filter(id__range=(failures[0].id, failures[-1].id))
    success = among.order_by("-id").first() or ""
    return [row for row in failures if row.id > success]


def _describe(streak: list[Any]) -> dict[str, Any]:
    texts = Execution.objects.filter(id=streak[-1].id).values_list("detail", "text")
    cause = "".join(line_of(detail or text) for detail, text in texts)
    return {"since": iso(streak[0].finished_at), "cause": cause}
