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
    """For `writer.submit`."""
    store([charge for batch in batches for charge in batch])
    return [None] * len(batches)


def _added(table: str, more: str) -> str:
    """SQL that adds the columns of a `Spent`. The cost stays null until a part of it is known."""
    counts = [f"{name} = {table}.{name} + {more}.{name}" for name in _COLUMNS if name != "cost"]
    cost = f"CAST({more}.cost AS DOUBLE PRECISION)"
    return ", ".join([*counts, f"cost = COALESCE({table}.cost + {cost}, {table}.cost, {cost})"])


_TO_EXECUTIONS = f"""
    WITH charge(id, {", ".join(_COLUMNS)}) AS (VALUES {{}})
    UPDATE routesapp_execution SET {_added("routesapp_execution", "charge")}
    FROM charge WHERE routesapp_execution.id = charge.id
"""
_TO_DAYS = f"""
    INSERT INTO routesapp_dailyspend ("day", agent, route, {", ".join(_COLUMNS)}) VALUES {{}}
    ON CONFLICT ("day", agent, route) DO UPDATE SET {_added("routesapp_dailyspend", "excluded")}
"""
