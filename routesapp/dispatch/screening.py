"""Takes requests through the guards, and stores each as an execution, dropped or not."""

from collections.abc import Sequence

from routesapp.bus import feed, meters, sql
from routesapp.bus.headers import EventHeader
from routesapp.config.agents import AgentSpec
from routesapp.dispatch import guards
from routesapp.dispatch.requests import Drop, NewExecution
from routesapp.executions import approvals, endings, notices
from routesapp.executions.notices import Dropped
from routesapp.models import Status

LONGEST_BURST = 10  # in debounce periods: a burst that never goes quiet runs after this long


def unscreened(limit: int) -> list[NewExecution]:
    """Direct requests and retries, which were stored before the guards could see them."""
    rows = sql.query(
        "SELECT x.skill, x.agent, x.routed_by, x.route, x.replies, x.id,"
        f" {', '.join(f'e.{column}' for column in EventHeader._fields)}"
        " FROM routesapp_execution x JOIN routesapp_event e ON e.id = x.event_id"
        " WHERE x.finished_at IS NULL AND x.run_at IS NULL ORDER BY x.id LIMIT %s",
        [limit],
    )
    return [
        NewExecution(EventHeader(*cause), skill, agent, routed_by, route, bool(replies), id=id_)
        for skill, agent, routed_by, route, replies, id_, *cause in rows
    ]


class Screening:
    """One transaction's worth."""

    def __init__(self, ledger: guards.Ledger) -> None:
        self._ledger = ledger
        self._now = ledger.now
        self._debounced: dict[tuple[str, str, str], NewExecution] = {}

    def screen(self, requests: Sequence[NewExecution]) -> None:
        for request in requests:
            if drop := self._judge(request):
                _drop(request, drop)
        self._ledger.store()
        self._store(requests)
        notices.tally(
            [Dropped(r.reason, r.agent, r.id, r.cause.quiet) for r in requests if r.reason]
        )
        meters.count(meters.dispatches, (r.agent for r in requests if r.agent and not r.reason))
        feed.note("created", (request.id for request in requests))
        feed.note("completed", (r.id for r in requests if r.status != Status.QUEUED))

    def _judge(self, request: NewExecution) -> Drop | None:
        ledger = self._ledger
        agent = ledger.snapshot.target(request.skill, request.agent)
        if agent:
            request.agent = agent.name
        if drop := guards.standing_drop(request, ledger.policy) or ledger.loop_drop(request):
            return drop
        if agent is None:
            return guards.unresolved(request.skill, request.agent)
        if self._answers_a_question(request, agent):
            ledger.count(request, agent)  # two bots can loop through questions too
            return None
        if drop := ledger.cooldown_drop(request):
            return drop
        if self._supersedes(request):
            return None  # it takes the place, in every count, of the one it replaces
        if drop := ledger.capacity_drop(agent):
            return drop
        ledger.count(request, agent)
        self._schedule(request, self._now)
        return None

    def _answers_a_question(self, request: NewExecution, agent: AgentSpec) -> bool:
        if not (agent.conversation and request.speaks and request.cause.subject):
            return False
        if asker := approvals.answer_by_message(agent.name, request.cause):
            request.status = Status.DONE.value
            request.detail = f"This message answered the question of execution {asker}."
        return bool(asker)

    def _burst(self, request: NewExecution) -> tuple[str, str, str] | None:
        debounced = self._ledger.policy.debounce.get(request.skill) and request.routed_by != "retry"
        if debounced and request.agent and request.cause.subject:
            return request.agent, request.cause.subject, request.skill
        return None

    def _supersedes(self, request: NewExecution) -> bool:
        if not (burst := self._burst(request)):
            return False
        drop = Drop("superseded", f"A newer event came, and runs as execution {request.id}.")
        if held := self._debounced.get(burst):
            self._schedule(request, held.burst_at or self._now)
            _drop(held, drop)
            return True
        for id_, began in sql.query(
            "SELECT id, burst_at FROM routesapp_execution WHERE finished_at IS NULL"
            " AND agent = %s AND subject = %s AND skill = %s AND burst_at IS NOT NULL",
            burst,
        ):
            self._schedule(request, began)
            endings.cut([id_], Status.DROPPED, drop.detail, drop.reason)
            return True
        return False

    def _schedule(self, request: NewExecution, burst_began: float) -> None:
        request.run_at = self._now
        if burst := self._burst(request):
            quiet = self._ledger.policy.debounce[request.skill]
            latest = max(self._now, burst_began + LONGEST_BURST * quiet)
            request.run_at, request.burst_at = min(self._now + quiet, latest), burst_began
            request.detail = f"Debounced: it runs after {quiet:g} s of quiet on its subject."
            self._debounced[burst] = request

    def _store(self, requests: Sequence[NewExecution]) -> None:
        sql.query_rows(
            "INSERT INTO routesapp_execution (id, event_id, correlation_id, subject, hop, quiet,"
            " skill, agent, route, routed_by, replies, status, reason, detail, run_at, burst_at,"
            " created_at, finished_at, text, attempts, total_tokens, tool_calls, turns, claim,"
            " unannounced) VALUES {} ON CONFLICT (id) DO UPDATE SET agent = excluded.agent,"
            " status = excluded.status, reason = excluded.reason, detail = excluded.detail,"
            " run_at = excluded.run_at, burst_at = excluded.burst_at,"
            " finished_at = excluded.finished_at WHERE routesapp_execution.finished_at IS NULL",
            [self._row(request) for request in requests],
        )

    def _row(self, r: NewExecution) -> tuple[object, ...]:
        cause, finished = r.cause, None if r.status == Status.QUEUED else self._now
        return (
            *(r.id, cause.id, cause.correlation_id, cause.subject, cause.hop, bool(cause.quiet)),
            *(r.skill, r.agent, r.route, r.routed_by, r.replies, r.status, r.reason, r.detail),
            *(r.run_at, r.burst_at, self._now, finished, "", 0, 0, 0, 0, 0, False),
        )


def _drop(request: NewExecution, drop: Drop) -> None:
    request.status, (request.reason, request.detail) = Status.DROPPED.value, drop
