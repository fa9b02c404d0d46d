"""Takes queued work from the table, per agent, up to that agent's `concurrency`."""

from routesapp.bus import sql
from routesapp.config.agents import AgentSpec
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import guards
from routesapp.executions import availability, endings, quotas
from routesapp.models import Status

AT_ONCE = 500  # per agent and transaction, to keep each commit short
GRACE = (
    10.0  # seconds that an agent's file may be missing, as in a checkout, before work is dropped
)

_QUEUED = "FROM routesapp_execution x WHERE finished_at IS NULL AND status = 'queued'"
_FIRST_IN_ITS_THREAD = (
    " AND (subject IS NULL OR id = (SELECT t.id FROM routesapp_execution t WHERE t.finished_at IS"
    " NULL AND t.agent = x.agent AND t.subject = x.subject ORDER BY t.id LIMIT 1))"
)


def agents_with_work() -> list[tuple[str, int]]:
    """Each with its running executions. Steps from agent to agent, so a backlog costs nothing."""
    return sql.query(
        f"WITH RECURSIVE waiting(agent) AS (SELECT MIN(agent) {_QUEUED} UNION ALL"
        f" SELECT (SELECT MIN(x.agent) {_QUEUED} AND x.agent > waiting.agent)"
        " FROM waiting WHERE agent IS NOT NULL)"
        " SELECT agent, (SELECT COUNT(*) FROM routesapp_execution r WHERE r.finished_at IS NULL"
        " AND r.status = 'running' AND r.agent = waiting.agent)"
        " FROM waiting WHERE agent IS NOT NULL"
    )


def oldest_due(agent: str) -> float | None:
    [(run_at,)] = sql.query(f"SELECT MIN(run_at) {_QUEUED} AND agent = %s", [agent])
    return run_at


def admit(snapshot: Snapshot, now: float) -> list[str]:
    """Mark executions as running, oldest first, and give their ids."""
    ready = [
        (agent, agent.concurrency - running)
        for name, running in agents_with_work()
        if (agent := snapshot.agents.get(name)) and running < agent.concurrency
    ]
    held = availability.held() if ready else set()
    return [id_ for a, free in ready if a.name not in held for id_ in _admit(a, free, now)]


def _admit(agent: AgentSpec, free: int, now: float) -> list[str]:
    only = _FIRST_IN_ITS_THREAD if agent.conversation else ""
    if _drop_if_out_of_tokens(agent, now):
        only += " AND started_at IS NOT NULL"
    admitted = sql.query(
        "UPDATE routesapp_execution SET status = 'running', claim = claim + 1, detail = '',"
        " burst_at = NULL, started_at = COALESCE(started_at, %s),"
        " attempts = CASE attempts WHEN 0 THEN 1 ELSE attempts END"
        f" WHERE id IN (SELECT id {_QUEUED} AND agent = %s AND run_at > %s AND run_at <= %s{only}"
        f" ORDER BY run_at, id LIMIT %s) AND {endings.NOT_ENDED} RETURNING id",
        [now, agent.name, now - agent.max_age, now, min(free, AT_ONCE)],
    )
    return [id_ for (id_,) in admitted]


def _drop_if_out_of_tokens(agent: AgentSpec, now: float) -> bool:
    """Tokens are known only after a call, so work that passed the guard is checked again here."""
    if not (agent.quota and agent.quota.tokens):
        return False
    if why := quotas.refusal(agent, quotas.Used(0, quotas.used(agent, now).tokens)):
        _drop(agent.name, now, "quota", why, " AND started_at IS NULL")
    return bool(why)


class Expiry:
    """Drops work that has waited too long, or whose agent is gone."""

    def __init__(self) -> None:
        self._missing_since: dict[str, float] = {}

    def sweep(self, snapshot: Snapshot, now: float) -> None:
        missing: dict[str, float] = {}
        for name, _ in agents_with_work():
            if agent := snapshot.agents.get(name):
                why = f"It waited longer than the maxAge of {name}, {agent.max_age:g} s."
                _drop(name, now - agent.max_age, "expired", why)
            elif now - missing.setdefault(name, self._missing_since.get(name, now)) >= GRACE:
                _drop(name, now, *guards.unresolved("", name))
        self._missing_since = missing


def _drop(agent: str, due_by: float, reason: str, why: str, only: str = "") -> None:
    select = f"SELECT id {_QUEUED} AND agent = %s AND run_at <= %s{only} LIMIT {AT_ONCE}"
    if ids := [id_ for (id_,) in sql.query(select, [agent, due_by])]:
        endings.cut(ids, Status.DROPPED, why, reason)
