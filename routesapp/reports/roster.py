"""Each agent with its state, queue and use, as the faces show it."""

from collections import Counter
from typing import Any

from routesapp.bus import sql
from routesapp.config.snapshot import Snapshot
from routesapp.executions import quotas
from routesapp.models import AgentState, Spend, moments
from routesapp.reports.approvals import unknown_approvers
from routesapp.reports.failing import failing_agents


def roster(snapshot: Snapshot) -> list[dict[str, Any]]:
    states = AgentState.objects.defer("card_skills").in_bulk()
    counts, failing = unfinished(), failing_agents()
    unknown = unknown_approvers(n for spec in snapshot.agents.values() for n in spec.approvers)
    return [
        {
            "name": name,
            "kind": spec.kind,
            "description": spec.description,
            "host": spec.host,
            "skills": [
                s.model_dump(include={"name", "description", "destructive", "expose"})
                for s in snapshot.skills[name].values()
            ],
            **_condition(states.get(name) or AgentState(), failing.get(name)),
            **{status: counts[name, status] for status in ("queued", "running", "pending")},
            "concurrency": spec.concurrency,
            "approvers": list(spec.approvers),
            "unknownApprovers": [each for each in spec.approvers if each in unknown],
            "askIn": spec.ask_in,
            "quota": spec.quota and spec.quota.model_dump(),
            "used": quotas.used(spec, moments.now())._asdict(),
        }
        for name, spec in snapshot.agents.items()
    ]


def unfinished() -> Counter[tuple[str, str]]:
    """How many executions there are, by agent and status."""
    rows = sql.query(
        "SELECT agent, status, COUNT(*) FROM routesapp_execution WHERE finished_at IS NULL"
        " AND status IN ('queued', 'running', 'pending') GROUP BY status, agent"
    )
    return Counter({(agent, status): count for agent, status, count in rows})


def spending(days: int) -> list[dict[str, Any]]:
    """Tokens per UTC day and route, newest and dearest first. Null is work with no route."""
    rows = Spend.objects.filter(day__gt=moments.now() // quotas.DAY - days)
    return [
        {
            "day": (moments.iso(row.day * quotas.DAY) or "")[:10],
            "route": row.route or None,
            "tokens": row.tokens,
        }
        for row in rows.order_by("-day", "-tokens")
    ]


def _condition(state: AgentState, failing: dict[str, Any] | None) -> dict[str, Any]:
    since, reason = state.down_since, state.down_reason
    trouble = "unreachable" if since else "faulty" if reason else "failing" if failing else "ok"
    if (state.stuck_until or 0) > moments.now():
        trouble, since, reason = "stuck", state.stuck_since, state.stuck_cause
    return {
        "health": "paused" if state.paused_at else trouble,
        "failing": failing,
        "pausedAt": moments.iso(state.paused_at),
        "pausedBy": state.paused_by or None,
        "downSince": moments.iso(since),
        "downReason": reason or None,
    }
