"""What the guards remember of earlier requests: loops, cooldowns, bursts, quotas and backlogs."""

import math
from collections import Counter
from typing import NamedTuple

from routesapp.bus import sql
from routesapp.bus.headers import EventHeader
from routesapp.config.agents import AgentSpec
from routesapp.config.policy import Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch.batches import Batches
from routesapp.dispatch.requests import NewExecution
from routesapp.executions import lifecycle, marks, quotas

NOTICES = "dispatch.dropped."


def may_loop(request: NewExecution) -> bool:
    """A person's retry is no loop, and an alert about a loop must get through."""
    return request.routed_by != "retry" and not request.event.topic.startswith(NOTICES)


class Burst(NamedTuple):
    """Debounced events on one subject, of which only the newest will run."""

    newest: str  # the id of the execution that waits for the subject to go quiet
    began: float


class Backlog:
    """Counts an agent's waiting work only when the limit may be near, as counting is slow."""

    def __init__(self) -> None:
        self._at_most: dict[str, float] = {}
        self._counted_at: dict[str, float] = {}

    def reaches(self, agent: str, limit: int, now: float, unstored: int) -> bool:
        stale = abs(now - self._counted_at.get(agent, 0)) > 1
        if self._at_most.get(agent, math.inf) >= limit and stale:
            [(waiting,)] = sql.query(
                f"SELECT COUNT(*) FROM routesapp_execution WHERE {lifecycle.QUEUED}"
                " AND agent = %s AND run_at IS NOT NULL",
                [agent],
            )
            self._at_most[agent], self._counted_at[agent] = waiting + unstored, now
        return self._at_most[agent] >= limit

    def add(self, agent: str) -> None:
        self._at_most[agent] = self._at_most.get(agent, math.inf) + 1


class Counts:
    """The stored counts as one transaction sees them, with what it has let through so far."""

    def __init__(self, snapshot: Snapshot, policy: Policy, backlog: Backlog, now: float) -> None:
        self.snapshot = snapshot
        self.policy = policy
        self.now = now
        self.batches = Batches(snapshot, policy, now)
        self._backlog = backlog
        self._marks: dict[str, dict[str, float]] = {}  # by key, then by cause
        self._new_marks: dict[tuple[str, str], float] = {}
        self._origins: dict[str, float] = {}
        self._bursts: dict[tuple[str, str, str], Burst] = {}
        self._used: dict[str | None, quotas.Used] = {}
        self._let_through: Counter[str] = Counter()

    def agent_of(self, request: NewExecution) -> AgentSpec:
        """The agent of a request that has passed the `target_unresolved` guard."""
        return self.snapshot.agents[request.agent or ""]

    def full_loop(self, event: EventHeader) -> str | None:
        """The event's correlation or subject, if that has reached the loop limit without it."""
        limit = self.policy.loop_limit
        since = event.received_at - limit.window
        for key in _loop_keys(event):
            counted = self._marks_of(key, since)
            if counted.get(event.parent_id or event.id, since) > since:
                continue  # counted already: the same event, or the same execution's
            if sum(at > since for at in counted.values()) >= limit.events:
                return key
        return None

    def cooldown_of(self, request: NewExecution) -> float:
        return 0 if request.routed_by == "retry" else self.policy.cooldowns.get(request.skill, 0)

    def last_run(self, request: NewExecution) -> float | None:
        """When the same skill, agent and subject was dispatched, if within its cooldown."""
        since = request.event.received_at - self.cooldown_of(request)
        last = self._marks_of(_cooldown_key(request), since).get("", since)
        return last if last > since else None

    def debounce_of(self, request: NewExecution) -> float:
        """The seconds of quiet that the request must wait for; 0 if it is not debounced."""
        if (
            request.routed_by == "retry"
            or not request.event.subject
            or self.batches.rule_of(request)
        ):
            return 0
        return self.policy.debounce.get(request.skill, 0)

    def burst(self, request: NewExecution) -> Burst | None:
        """The burst that is under way for the request's agent, subject and skill."""
        if not self.debounce_of(request):
            return None
        if (key := _burst_key(request)) in self._bursts:
            return self._bursts[key]
        stored = sql.query(
            "SELECT id, burst_at FROM routesapp_execution WHERE finished_at IS NULL"
            " AND agent = %s AND subject = %s AND skill = %s AND burst_at IS NOT NULL"
            " AND batch IS NULL",
            key,
        )
        return Burst(*stored[0]) if stored else None

    def used(self, allowance: quotas.Allowance) -> quotas.Used:
        if (whose := allowance.agent) not in self._used:
            self._used[whose] = allowance.used(self.now)
        stored = self._used[whose]
        unstored = self._let_through[whose] if whose else self._let_through.total()
        return stored._replace(executions=stored.executions + unstored)

    def at_least_waiting(self, agent: AgentSpec, limit: int) -> bool:
        return self._backlog.reaches(agent.name, limit, self.now, self._let_through[agent.name])

    def add(self, request: NewExecution) -> None:
        """Count a request that the guards let through."""
        event, agent = request.event, self.agent_of(request).name
        self._let_through[agent] += 1
        self._backlog.add(agent)
        if may_loop(request):
            if event.id == event.correlation_id:
                self._origins[event.id] = event.received_at
            for key in _loop_keys(event):
                self._mark(key, event.parent_id or event.id, event.received_at)
        if self.cooldown_of(request):
            self._mark(_cooldown_key(request), "", event.received_at)

    def add_to_burst(self, request: NewExecution, began: float) -> None:
        self._bursts[_burst_key(request)] = Burst(request.id, began)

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
        """Most events are alone in their correlation, so the one that opens it stores no mark."""
        if id_ in self._origins:
            return {id_: self._origins[id_]}
        return dict(
            sql.query(
                "SELECT id, received_at FROM routesapp_event e WHERE id = %s"
                " AND correlation_id = id AND EXISTS (SELECT 1 FROM routesapp_execution x"
                " WHERE x.event_id = e.id AND x.run_at IS NOT NULL"
                " AND COALESCE(x.reason, '') <> 'skipped')",
                [id_],
            )
        )


def _loop_keys(event: EventHeader) -> list[str]:
    return marks.loop_keys(event.id, event.correlation_id, event.subject)


def _cooldown_key(request: NewExecution) -> str:
    return marks.cooldown_key(request.agent or "", request.skill, request.event.subject)


def _burst_key(request: NewExecution) -> tuple[str, str, str]:
    return request.agent or "", request.event.subject or "", request.skill
