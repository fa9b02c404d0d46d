"""Starts queued work: each agent's oldest, within its `concurrency` and the room for payloads."""

from collections.abc import Iterator

from routesapp.bus import sql
from routesapp.config.agents import AgentSpec
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import guards, suspects
from routesapp.dispatch.payload_room import PayloadRoom
from routesapp.executions import availability, conversations, endings, lifecycle, quotas, renames
from routesapp.models import Status

AT_ONCE = 500  # per agent and transaction, to keep each commit short
GRACE = 10.0  # seconds that an agent's file may be missing before its queued work is dropped

_QUEUED = f"FROM routesapp_execution x WHERE {lifecycle.QUEUED}"
_UNSTARTED = "attempts = 0"  # nothing of it has reached its agent, so `maxAge` applies
_FIRST_IN_ITS_THREAD = (
    " AND (subject IS NULL OR id = (SELECT t.id FROM routesapp_execution t WHERE t.finished_at IS"
    " NULL AND t.agent = x.agent AND t.subject = x.subject ORDER BY t.id LIMIT 1))"
    f" AND {conversations.NO_RECIPE_IN_LINE}"
)

Due = list[tuple[str, int | None]]  # executions that could start: each one's id and footprint


def agents_with_work() -> list[tuple[str, int]]:
    """Each agent that has queued work, and how many of its executions are in a task.

    The query steps from agent to agent in the index, so a backlog costs nothing.
    """
    return sql.query(
        f"WITH RECURSIVE waiting(agent) AS (SELECT MIN(agent) {_QUEUED} UNION ALL"
        f" SELECT (SELECT MIN(x.agent) {_QUEUED} AND x.agent > waiting.agent)"
        " FROM waiting WHERE agent IS NOT NULL)"
        f" SELECT agent, (SELECT COUNT(*) FROM routesapp_execution r WHERE {lifecycle.IN_A_TASK}"
        " AND r.agent = waiting.agent) FROM waiting WHERE agent IS NOT NULL"
    )


def oldest_due(agent: str) -> float | None:
    [(run_at,)] = sql.query(f"SELECT MIN(run_at) {_QUEUED} AND agent = %s", [agent])
    return run_at


def admit(snapshot: Snapshot, now: float) -> list[str]:
    """Start what may start, and give the executions' ids."""
    free = _free_slots(snapshot)
    recipes = [name for name in free if snapshot.runs_python(name)]
    due: dict[str, Due] = {name: [] for name in free}
    chosen, other_recipes_too = suspects.may_run(recipes, now)
    for suspect in chosen:
        due[suspect.agent].append((suspect.id, suspect.footprint))
    for name, slots in free.items():
        if name in recipes and not other_recipes_too:
            continue
        agent = snapshot.agents[name]
        only = _drop_what_is_over_quota(agent, snapshot.policy, now)
        due[name] += _due(agent, slots, now, only, unsuspected=name in recipes)
        del due[name][slots:]
    return lifecycle.start(list(_that_fit(due)), now)


def _free_slots(snapshot: Snapshot) -> dict[str, int]:
    """By agent, for those that have queued work and are neither paused nor down."""
    free = {
        name: slots
        for name, running in agents_with_work()
        if (agent := snapshot.agents.get(name))
        and (slots := agent.concurrency - running - _asleep_in_a_slot(agent)) > 0
    }
    held = availability.held() if free else set()
    return {name: slots for name, slots in free.items() if name not in held}


def _that_fit(due: dict[str, Due]) -> Iterator[str]:
    """Each agent's work up to the first payload that finds no room. Who holds least goes first."""
    room, names = PayloadRoom(), list(due)
    if any(footprint for waiting in due.values() for _, footprint in waiting):
        names.sort(key=room.taken.__getitem__)
    for name in names:
        for id_, footprint in due[name]:
            if not room.take(name, footprint):
                break
            yield id_


def _asleep_in_a_slot(agent: AgentSpec) -> int:
    """A parked sleep counts towards `concurrency` only where the agent's file sets that key."""
    if agent.single_call or "concurrency" not in agent.model_fields_set:
        return 0
    [(asleep,)] = sql.query(
        "SELECT COUNT(*) FROM routesapp_execution WHERE finished_at IS NULL AND status = 'running'"
        " AND agent = %s AND parked_for = 'time'",
        [agent.name],
    )
    return int(asleep)


def _due(agent: AgentSpec, free: int, now: float, only: str, *, unsuspected: bool) -> Due:
    only += _FIRST_IN_ITS_THREAD if agent.conversation else ""
    if unsuspected:
        only += f" AND {suspects.UNSUSPECTED}"
    return sql.query(
        f"SELECT id, footprint {_QUEUED} AND agent = %(agent)s AND run_at <= %(now)s{only}"
        f" AND NOT ({_UNSTARTED} AND run_at <= %(too_old)s) ORDER BY run_at, id LIMIT %(most)s",
        {
            "agent": agent.name,
            "now": now,
            "too_old": now - agent.max_age,
            "most": min(free, AT_ONCE),
        },
    )


def _drop_what_is_over_quota(agent: AgentSpec, policy: Policy | None, now: float) -> str:
    """Tokens and money are known only after a call, so queued work is checked again here.

    Gives a condition that leaves out the rest of such work, which a later commit drops.
    """
    for allowance in quotas.allowances(agent, policy):
        spends = allowance.quota.tokens or allowance.quota.cost
        if spends and (why := allowance.refusal(allowance.used(now)._replace(executions=0))):
            refused = "started_at IS NULL" + ("" if allowance.agent else " AND NOT quiet")
            _drop(agent.name, now, "quota", why, f" AND {refused}")
            return f" AND NOT ({refused})"
    return ""


class Expiry:
    """Drops work that has waited too long to start, or whose agent is gone."""

    def __init__(self) -> None:
        self._missing_since: dict[str, float] = {}

    def sweep(self, snapshot: Snapshot, now: float) -> None:
        missing: dict[str, float] = {}
        for name, _ in agents_with_work():
            if agent := snapshot.agents.get(name):
                why = f"It waited longer than the maxAge of {name}, {agent.max_age:g} s."
                _drop(name, now - agent.max_age, "expired", why, f" AND {_UNSTARTED}")
            elif renames.follow_stragglers(name):
                continue
            elif now - missing.setdefault(name, self._missing_since.get(name, now)) >= GRACE:
                _drop(name, now, *guards.unresolved("", name))
        self._missing_since = missing


def _drop(agent: str, due_by: float, reason: str, why: str, only: str = "") -> None:
    select = f"SELECT id {_QUEUED} AND agent = %s AND run_at <= %s{only} LIMIT {AT_ONCE}"
    if ids := [id_ for (id_,) in sql.query(select, [agent, due_by])]:
        endings.cut(ids, Status.DROPPED, why, reason)
