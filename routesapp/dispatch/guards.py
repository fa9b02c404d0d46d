"""The guards that every request passes, in order. The destructive ones are in turns.py."""

import json
from collections import Counter

from routesapp.bus import sql
from routesapp.bus.headers import EventHeader
from routesapp.config.agents import AgentSpec
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch.requests import Drop, NewExecution
from routesapp.executions import quotas

BACKLOG = 200_000
NOTICES = "dispatch.dropped."


def standing_drop(request: NewExecution, policy: Policy) -> Drop | None:
    """The guards before the loop guard. They need no history, so `explain` uses them too."""
    cause = request.cause
    if cause.own:
        return Drop("synthetic_actor", "The event is Patchbay's own reply coming back.")
    if cause.actor and cause.actor.casefold() in map(str.casefold, policy.synthetic_actors):
        return Drop("synthetic_actor", f"{cause.actor} is one of the policy's syntheticActors.")
    if cause.refusal:
        return Drop("author_not_allowed", cause.refusal)
    if cause.hop > policy.max_hops and _may_loop(request):
        return Drop("hop_limit", f"This is hop {cause.hop}, and maxHops is {policy.max_hops}.")
    return None


def unresolved(skill: str, agent: str | None) -> Drop:
    why = f"There is no agent {agent}." if agent else f"No agent offers the skill {skill}."
    return Drop("target_unresolved", why)


def _may_loop(request: NewExecution) -> bool:
    """A person's retry is no loop, and an alert about a loop must get through."""
    return request.routed_by != "retry" and not request.cause.topic.startswith(NOTICES)


class Backlog:
    """Counts an agent's waiting work only when the limit may be near, as counting is slow."""

    def __init__(self) -> None:
        self._at_most: dict[str, int] = {}
        self._counted_at: dict[str, float] = {}

    def is_full(self, agent: str, now: float, unstored: int) -> bool:
        if (
            self._at_most.get(agent, BACKLOG) >= BACKLOG
            and now > self._counted_at.get(agent, 0) + 1
        ):
            [(waiting,)] = sql.query(
                "SELECT COUNT(*) FROM routesapp_execution WHERE finished_at IS NULL"
                " AND status = 'queued' AND agent = %s AND run_at IS NOT NULL",
                [agent],
            )
            self._at_most[agent], self._counted_at[agent] = waiting + unstored, now
        return self._at_most[agent] >= BACKLOG

    def add(self, agent: str) -> None:
        self._at_most[agent] = self._at_most.get(agent, BACKLOG) + 1


class Ledger:
    """The guards that remember, for one transaction. It counts what it has let through so far."""

    def __init__(self, snapshot: Snapshot, policy: Policy, backlog: Backlog, now: float) -> None:
        self.snapshot = snapshot
        self.policy = policy
        self.now = now
        self._backlog = backlog
        self._marks: dict[str, dict[str, float]] = {}  # by key, then by cause
        self._new_marks: dict[tuple[str, str], float] = {}
        self._origins: dict[str, float] = {}
        self._used: dict[str, quotas.Used] = {}
        self._let_through: Counter[str] = Counter()

    def loop_drop(self, request: NewExecution) -> Drop | None:
        if not _may_loop(request):
            return None
        cause, limit = request.cause, self.policy.loop_limit
        since = cause.received_at - limit.window
        for key in _loop_keys(cause):
            marks = self._marks_of(key, since)
            if marks.get(cause.parent_id or cause.id, since) > since:
                continue  # counted already: the same event, or the same execution's
            if sum(at > since for at in marks.values()) >= limit.events:
                return Drop(
                    "loop_limit",
                    f"{limit.events} events with the {key} were dispatched in {limit.window:g} s.",
                )
        return None

    def cooldown_drop(self, request: NewExecution) -> Drop | None:
        pause = self.policy.cooldowns.get(request.skill)
        if not pause or request.routed_by == "retry":
            return None
        since = request.cause.received_at - pause
        if (last := self._marks_of(_cooldown_key(request), since).get("", since)) > since:
            ago = max(0, request.cause.received_at - last)
            return Drop("cooldown", f"It ran {ago:.0f} s before, and its cooldown is {pause:g} s.")
        return None

    def capacity_drop(self, agent: AgentSpec) -> Drop | None:
        let_through = self._let_through[agent.name]
        if agent.quota:
            if agent.name not in self._used:
                self._used[agent.name] = quotas.used(agent, self.now)
            executions, tokens = self._used[agent.name]
            if why := quotas.refusal(agent, quotas.Used(executions + let_through, tokens)):
                return Drop("quota", why)
        if self._backlog.is_full(agent.name, self.now, let_through):
            return Drop("backlog", f"{BACKLOG:,} executions already wait for {agent.name}.")
        return None

    def count(self, request: NewExecution, agent: AgentSpec) -> None:
        cause = request.cause
        self._let_through[agent.name] += 1
        self._backlog.add(agent.name)
        if _may_loop(request):
            if cause.id == cause.correlation_id:
                self._origins[cause.id] = cause.received_at
            for key in _loop_keys(cause):
                self._mark(key, cause.parent_id or cause.id, cause.received_at)
        if self.policy.cooldowns.get(request.skill) and request.routed_by != "retry":
            self._mark(_cooldown_key(request), "", cause.received_at)

    def store(self) -> None:
        sql.query_rows(
            'INSERT INTO routesapp_mark ("key", cause, "at") VALUES {}'
            ' ON CONFLICT ("key", cause) DO UPDATE SET "at" = excluded."at"',
            [(*mark, at) for mark, at in self._new_marks.items()],
        )
        quotas.count_executions(self._let_through, self.now)

    def _mark(self, key: str, cause: str, at: float) -> None:
        self._marks.setdefault(key, {})[cause] = self._new_marks[key, cause] = at

    def _marks_of(self, key: str, since: float) -> dict[str, float]:
        if key not in self._marks:
            select = 'SELECT cause, "at" FROM routesapp_mark WHERE "key" = %s AND "at" > %s'
            self._marks[key] = dict(sql.query(select, [key, since]))
            if key.startswith("correlation "):
                self._marks[key].update(self._origin_mark(key.removeprefix("correlation ")))
        return self._marks[key]

    def _origin_mark(self, id_: str) -> dict[str, float]:
        """Most events are alone in their correlation, so the one that opens it leaves no mark."""
        if id_ in self._origins:
            return {id_: self._origins[id_]}
        return dict(
            sql.query(
                "SELECT id, received_at FROM routesapp_event e WHERE id = %s"
                " AND correlation_id = id AND EXISTS (SELECT 1 FROM routesapp_execution x"
                " WHERE x.event_id = e.id AND x.run_at IS NOT NULL)",
                [id_],
            )
        )


def _loop_keys(cause: EventHeader) -> list[str]:
    keys = [] if cause.id == cause.correlation_id else [f"correlation {cause.correlation_id}"]
    return [*keys, f"subject {cause.subject}"] if cause.subject else keys


def _cooldown_key(request: NewExecution) -> str:
    return f"cooldown {request.agent} {json.dumps(request.skill)} {request.cause.subject or ''}"
