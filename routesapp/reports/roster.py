"""Each agent with its state, queue and use, as the faces show it."""

from collections import Counter, defaultdict
from typing import Any, Literal

from routesapp.bus import sql
from routesapp.config.agents import Quota
from routesapp.config.snapshot import Snapshot
from routesapp.executions import quotas
from routesapp.executions.spending import DAY
from routesapp.models import AgentState, DailySpend, moments
from routesapp.reports.approvals import unknown_approvers
from routesapp.reports.failing import failing_agents
from routesapp.runtime.spent import Spent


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
            "used": _used(name, spec.quota),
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


def _used(agent: str | None, quota: Quota | None) -> dict[str, Any]:
    used = quotas.used(agent, quota, moments.now())
    money = Spent(used.tokens, priced_tokens=used.priced_tokens, cost=used.cost).shown()
    return {
        "executions": used.executions,
        "tokens": used.tokens,
        "cost": money["cost"],
        "unpricedTokens": money["unpricedTokens"],
    }


def workspace_quota(snapshot: Snapshot) -> dict[str, Any] | None:
    """The quota that all agents share, with their use of it. None if the policy sets none."""
    quota = snapshot.policy and snapshot.policy.quota
    return {"quota": quota.model_dump(), "used": _used(None, quota)} if quota else None


def spending(days: int, by: Literal["route", "agent"] = "route") -> list[dict[str, Any]]:
    """What was spent on each UTC day, by route or by agent, newest and then most tokens first.

    A null route is work that no route started. A null agent is work from format 1.
    """
    sums: dict[tuple[int, str], Spent] = defaultdict(Spent)
    for row in DailySpend.objects.filter(day__gt=moments.now() // DAY - days):
        sums[row.day, getattr(row, by)] += row.spent
    ordered = sorted(sums.items(), key=lambda item: (-item[0][0], -item[1].total_tokens))
    return [
        {
            "day": (moments.iso(day * DAY) or "")[:10],
            by: name or None,
            "tokens": spent.total_tokens,
            **spent.shown(),
        }
        for (day, name), spent in ordered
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
