"""What each agent, and the workspace as a whole, has used of its quota."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from routesapp.bus import sql
from routesapp.config.agents import AgentSpec, Quota
from routesapp.config.policy import Policy
from routesapp.models import moments
from routesapp.runtime.spent import PLACES, Spent, dollars

_SPENDING = "(tokens > 0 OR cost > 0)"  # the condition of the index `usage_spending`
_SUMS = "SUM(executions), SUM(tokens), SUM(cost), SUM(priced_tokens)"


class Used(NamedTuple):
    executions: int = 0
    tokens: int = 0
    cost: float | None = None  # of the tokens that are priced
    priced_tokens: int = 0


class Allowance(NamedTuple):
    """A quota, and whose it is."""

    quota: Quota
    agent: str | None  # None for the workspace's, which all agents share

    def used(self, now: float) -> Used:
        """Over the window. Executions are left uncounted if the quota does not limit them."""
        rows, values = self._rows(now)
        return _as_used(*sql.query(f"SELECT {_SUMS} {rows}", values)[0])

    def refusal(self, used: Used) -> str | None:
        quota = self.quota
        if quota.executions and used.executions >= quota.executions:
            most = f"{quota.executions:,} executions"
        elif quota.tokens and used.tokens >= quota.tokens:
            most = f"{quota.tokens:,} tokens"
        elif quota.cost and round(used.cost or 0, PLACES) >= quota.cost:
            most = dollars(quota.cost)
        else:
            return None
        return f"{self.agent or 'The workspace'} has used its {most} in {quota.window:g} s."

    def frees_at(self, now: float) -> float | None:
        """When enough will have left the window for one more execution. None if there is room."""
        left = self.used(now)
        if not self.refusal(left):
            return None
        rows, values = self._rows(now)
        select = f'SELECT "second", {_SUMS} {rows} GROUP BY "second" ORDER BY "second"'
        for second, *sums in sql.query(select, values):
            parts = zip(left, _as_used(*sums), strict=True)
            left = Used._make((total or 0) - (part or 0) for total, part in parts)
            if not self.refusal(left):
                return float(second + 1 + self.quota.window)
        return None

    def _rows(self, now: float) -> tuple[str, list[object]]:
        rows, values = _within(self.agent, self.quota.window, now)
        return rows if self.quota.executions else f"{rows} AND {_SPENDING}", values


def allowances(agent: AgentSpec, policy: Policy | None) -> list[Allowance]:
    """The quotas that hold for an agent: its own, and with a `policy` the workspace's."""
    both = (agent.quota, agent.name), (policy.quota if policy else None, None)
    return [Allowance(quota, whose) for quota, whose in both if quota]


def used(agent: str | None, quota: Quota | None, now: float) -> Used:
    """All of it, for the faces: over the quota's window, or without one over the last hour."""
    rows, values = _within(agent, (quota or Quota()).window, now)
    return _as_used(*sql.query(f"SELECT {_SUMS} {rows}", values)[0])


def out_of_money(asked: list[tuple[Allowance, ...]]) -> list[str | None]:
    """For each call's allowances, why a cost quota refuses the call, or None."""
    now = moments.now()
    why = {each: each.refusal(Used(cost=each.used(now).cost)) for each in set().union(*asked)}
    return [next(filter(None, map(why.get, holding)), None) for holding in asked]


def take_turn(agent: str, holding: Iterable[Allowance]) -> str | None:
    """Count a turn inside a recipe as one of the agent's executions, or say why not."""
    now = moments.now()
    sql.lock_counters()  # so that two nodes cannot both take the last one
    for allowance in holding:
        if why := allowance.refusal(allowance.used(now)):
            return why
    count_executions({agent: 1}, now)
    return None


def count_executions(by_agent: Mapping[str, int], now: float) -> None:
    _add([(agent, int(now), count, 0, None, 0) for agent, count in sorted(by_agent.items())])


def count_spent(by_agent: Mapping[str, Spent], now: float) -> None:
    spending = sorted(by_agent.items())
    _add([(agent, int(now), 0, s.total_tokens, s.cost, s.priced_tokens) for agent, s in spending])


def _within(agent: str | None, window: float, now: float) -> tuple[str, list[object]]:
    """It leaves out what a wrong clock has stamped more than a window ahead."""
    rows = 'FROM routesapp_usage WHERE "second" BETWEEN %s AND %s'
    span: list[object] = [int(now - window), int(now + window) + 1]
    return (f"{rows} AND agent = %s", [*span, agent]) if agent else (rows, span)


def _as_used(
    executions: int | None, tokens: int | None, cost: float | None, priced: int | None
) -> Used:
    return Used(int(executions or 0), int(tokens or 0), cost, int(priced or 0))


def _add(rows: list[tuple[str, int, int, int, float | None, int]]) -> None:
    if rows:
        sql.lock_counters()
    sql.query_rows(
        'INSERT INTO routesapp_usage (agent, "second", executions, tokens, cost, priced_tokens)'
        ' VALUES {} ON CONFLICT (agent, "second") DO UPDATE SET'
        " executions = routesapp_usage.executions + excluded.executions,"
        " tokens = routesapp_usage.tokens + excluded.tokens,"
        " priced_tokens = routesapp_usage.priced_tokens + excluded.priced_tokens, cost ="
        " COALESCE(routesapp_usage.cost + excluded.cost, routesapp_usage.cost, excluded.cost)",
        rows,
    )
