"""Agents that can be reached, and whose work keeps failing all the same."""

from collections import defaultdict
from typing import Any

from routesapp.models import CalledAgent, Change, Execution, Status
from routesapp.models.moments import iso
from routesapp.reports.summaries import line_of

RECENT = 500  # errors, and timeouts, that are looked at
FEWEST_ATTEMPTS = 2  # one failure may be the fault of its input
REFUSED = "HTTP 401"  # but never this one


def failing_agents() -> dict[str, dict[str, Any]]:
    """By agent: since when, and why, its work has all ended as `error` or `timeout`."""
    called = CalledAgent.objects.in_bulk()
    return _by_recipes_calls(called) | _by_executions(called)


def _by_recipes_calls(called: dict[str, CalledAgent]) -> dict[str, dict[str, Any]]:
    return {
        agent: {"since": iso(row.failing_since), "cause": line_of(row.cause)}
        for agent, row in called.items()
        if row.failures >= (1 if REFUSED in row.cause else FEWEST_ATTEMPTS)
        and _last_done_at(agent) < (row.failed_at or 0)
    }


def _last_done_at(agent: str) -> float:
    done = Execution.objects.filter(agent=agent, status=Status.DONE).order_by("-id")
    return done.values_list("finished_at", flat=True).first() or 0


def _by_executions(called: dict[str, CalledAgent]) -> dict[str, dict[str, Any]]:
    failures: dict[str, list[Any]] = defaultdict(list)
    for status in (Status.ERROR, Status.TIMEOUT):
        recent = Execution.objects.filter(status=status).order_by("-id")[:RECENT]
        for row in recent.values_list("agent", "id", "attempts", "finished_at", named=True):
            failures[row.agent or ""].append(row)
    created = Change.objects.filter(kind="agent", name__in=failures, action="created")
    # Failures from before these are a deleted namesake's, or have been followed by a success.
    starts = [*created.filter(renamed_from=None).values_list("name", "at")]
    starts += [(agent, row.succeeded_at) for agent, row in called.items() if row.succeeded_at]
    for agent, at in starts:
        failures[agent] = [row for row in failures[agent] if row.finished_at >= at]
    streaks = {agent: _since_last_success(agent, rows) for agent, rows in failures.items() if rows}
    described = {agent: _describe(streak) for agent, streak in streaks.items() if streak}
    return {
        agent: failing
        for agent, failing in described.items()
        if sum(row.attempts for row in streaks[agent]) >= FEWEST_ATTEMPTS
        or REFUSED in failing["cause"]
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
