"""What each agent has used, against its quota."""

from collections.abc import Mapping
from typing import NamedTuple

from routesapp.bus import meters, sql
from routesapp.config.agents import AgentSpec
from routesapp.models import QuotaUse, moments

DAY = 86400


class Used(NamedTuple):
    executions: int
    tokens: int


def used(agent: AgentSpec, now: float) -> Used:
    """Over its quota's window, or without a quota over the last hour."""
    [(executions, tokens)] = sql.query(
        "SELECT COALESCE(SUM(executions), 0), COALESCE(SUM(tokens), 0) FROM routesapp_usage"
        ' WHERE agent = %s AND "second" >= %s',
        [agent.name, int(now - (agent.quota.window if agent.quota else 3600))],
    )
    return Used(int(executions), int(tokens))


def refusal(agent: AgentSpec, so_far: Used) -> str | None:
    if quota := agent.quota:
        for unit, amount, most in zip(
            Used._fields, so_far, (quota.executions, quota.tokens), strict=True
        ):
            if most is not None and amount >= most:
                return f"{agent.name} has used its {most:,} {unit} in {quota.window:g} s."
    return None


def frees_at(agent: AgentSpec, now: float) -> float | None:
    """When enough use will have left the window for one more execution. None if there is room."""
    left = used(agent, now)
    if not agent.quota or not refusal(agent, left):
        return None
    window = agent.quota.window
    seconds = QuotaUse.objects.filter(agent=agent.name, second__gte=int(now - window))
    for second, *spent in seconds.order_by("second").values_list("second", *Used._fields):
        left = Used(*(total - part for total, part in zip(left, spent, strict=True)))
        if not refusal(agent, left):
            return second + 1 + window
    return None


def take_turn(agent: AgentSpec) -> str | None:
    """Count a turn inside a recipe as one of the agent's executions, or say why not."""
    now = moments.now()
    sql.lock_counters()  # so that two nodes cannot both take the last one
    why = refusal(agent, used(agent, now))
    if not why:
        count_executions({agent.name: 1}, now)
    return why


def count_executions(by_agent: Mapping[str, int], now: float) -> None:
    _add([(agent, int(now), count, 0) for agent, count in sorted(by_agent.items())])


def count_tokens(by_agent: Mapping[str, int], by_route: Mapping[str, int], now: float) -> None:
    meters.count(meters.tokens, by_agent)
    _add([(agent, int(now), 0, tokens) for agent, tokens in sorted(by_agent.items())])
    sql.query_rows(
        'INSERT INTO routesapp_spend ("day", route, tokens) VALUES {} ON CONFLICT ("day", route)'
        " DO UPDATE SET tokens = routesapp_spend.tokens + excluded.tokens",
        [(int(now // DAY), route, tokens) for route, tokens in sorted(by_route.items())],
    )


def _add(rows: list[tuple[str, int, int, int]]) -> None:
    if rows:
        sql.lock_counters()
    sql.query_rows(
        'INSERT INTO routesapp_usage (agent, "second", executions, tokens) VALUES {}'
        ' ON CONFLICT (agent, "second") DO UPDATE SET'
        " executions = routesapp_usage.executions + excluded.executions,"
        " tokens = routesapp_usage.tokens + excluded.tokens",
        rows,
    )
