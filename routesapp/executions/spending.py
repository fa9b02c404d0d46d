"""Counts what calls have spent: on the execution, towards quotas, by day, and for /metrics.

All four are written here, from the same charges and in one transaction, so they agree. A charge
needs no claim: money that an interrupted run has spent is spent all the same.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from typing import NamedTuple

from routesapp.bus import meters, sql
from routesapp.executions import quotas
from routesapp.models import moments
from routesapp.runtime.spent import NOTHING, Spent

DAY = 86400

_COLUMNS = [field.name for field in fields(Spent)]
_values = attrgetter(*_COLUMNS)


class Charge(NamedTuple):
    execution_id: str
    route: str | None
    agent: str  # the one that was called, which in a recipe is not the execution's
    spent: Spent
    turns: int = 0  # inside a recipe, where no quota has counted them


def store(charges: Sequence[Charge]) -> None:
    if not charges:
        return
    by_execution: dict[str, Spent] = defaultdict(lambda: NOTHING)
    by_agent: dict[str, Spent] = defaultdict(lambda: NOTHING)
    by_agent_and_route: dict[tuple[str, str], Spent] = defaultdict(lambda: NOTHING)
    turns: Counter[str] = Counter()
    for charge in charges:
        turns[charge.agent] += charge.turns
        if charge.spent:
            by_execution[charge.execution_id] += charge.spent
            by_agent[charge.agent] += charge.spent
            by_agent_and_route[charge.agent, charge.route or ""] += charge.spent
    now = moments.now()
    sql.query_rows(_TO_EXECUTIONS, [(id_, *_values(s)) for id_, s in by_execution.items()])
    quotas.count_executions(+turns, now)
    quotas.count_spent(by_agent, now)
    rows = sorted(by_agent_and_route.items())
    sql.query_rows(_TO_DAYS, [(int(now // DAY), *key, *_values(spent)) for key, spent in rows])
    meters.count(meters.tokens, {agent: s.total_tokens for agent, s in by_agent.items()})
    meters.count(meters.priced, {agent: s.priced_tokens for agent, s in by_agent.items()})
    meters.count(meters.cost, {a: s.cost for a, s in by_agent.items() if s.cost is not None})


def store_each(batches: Sequence[Sequence[Charge]]) -> list[None]:
    """Store several runs' charges together, in the form that `writer.submit` calls."""
    store([charge for batch in batches for charge in batch])
    return [None] * len(batches)


# In both statements, the cost stays null until a part of it is known.
_TO_EXECUTIONS = f"""
    WITH more(id, {", ".join(_COLUMNS)}) AS (VALUES {{}})
    UPDATE routesapp_execution AS so_far SET
        total_tokens = so_far.total_tokens + more.total_tokens,
        input_tokens = so_far.input_tokens + more.input_tokens,
        output_tokens = so_far.output_tokens + more.output_tokens,
        cached_tokens = so_far.cached_tokens + more.cached_tokens,
        priced_tokens = so_far.priced_tokens + more.priced_tokens,
        cost = COALESCE(
            COALESCE(so_far.cost, 0) + CAST(more.cost AS DOUBLE PRECISION), so_far.cost)
    FROM more WHERE so_far.id = more.id
"""
_TO_DAYS = f"""
    INSERT INTO routesapp_dailyspend AS so_far ("day", agent, route, {", ".join(_COLUMNS)})
    VALUES {{}} ON CONFLICT ("day", agent, route) DO UPDATE SET
        total_tokens = so_far.total_tokens + excluded.total_tokens,
        input_tokens = so_far.input_tokens + excluded.input_tokens,
        output_tokens = so_far.output_tokens + excluded.output_tokens,
        cached_tokens = so_far.cached_tokens + excluded.cached_tokens,
        priced_tokens = so_far.priced_tokens + excluded.priced_tokens,
        cost = COALESCE(COALESCE(so_far.cost, 0) + excluded.cost, so_far.cost)
"""
