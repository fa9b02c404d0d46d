"""How the calls from inside recipes end, by agent. Such a call has no execution of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from routesapp.bus import sql
from routesapp.models import moments

LONGEST_CAUSE = 20_000  # characters, so that a traceback keeps its last line

_SUCCEEDED = """
    INSERT INTO routesapp_calledagent (agent, succeeded_at, failures, cause) VALUES {}
    ON CONFLICT (agent) DO UPDATE SET
        succeeded_at = excluded.succeeded_at, failures = 0, failing_since = NULL, cause = ''
"""
_FAILED = """
    INSERT INTO routesapp_calledagent AS so_far (agent, failures, cause, failing_since, failed_at)
    VALUES {} ON CONFLICT (agent) DO UPDATE SET
        failures = so_far.failures + excluded.failures,
        failing_since = COALESCE(so_far.failing_since, excluded.failing_since),
        failed_at = excluded.failed_at, cause = excluded.cause
"""


class Called(NamedTuple):
    """How one turn of a recipe's child ended."""

    agent: str
    failures: int = 0  # the attempts that it made, if it failed
    cause: str = ""


def store(turns: Sequence[Called]) -> None:
    """Add these turns, which are in the order that they ended in, to each agent's row."""
    if not turns:
        return
    streaks: dict[str, Called] = {}  # the failures after each agent's last success
    for turn in turns:
        before = streaks.pop(turn.agent, Called(turn.agent))
        if turn.failures:
            streaks[turn.agent] = turn._replace(failures=before.failures + turn.failures)
    succeeded, now = {turn.agent for turn in turns if not turn.failures}, moments.now()
    sql.lock_counters()
    sql.query_rows(_SUCCEEDED, [(agent, now, 0, "") for agent in succeeded])
    sql.query_rows(
        _FAILED,
        [(a, n, sql.storable(cause[:LONGEST_CAUSE]), now, now) for a, n, cause in streaks.values()],
    )
