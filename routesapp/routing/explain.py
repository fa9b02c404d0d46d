"""What fires for a topic or a past event and, for each near miss, why not. Changes nothing."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from routesapp.bus.headers import EventHeader
from routesapp.config.kinds import ROUTE
from routesapp.config.policy import NOT_DEBOUNCED, Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import guards
from routesapp.dispatch.counts import Backlog, Counts
from routesapp.dispatch.requests import Drop, NewExecution
from routesapp.executions import event_waits
from routesapp.models import AgentState, Event, Execution, GivenEvent, Status, moments
from routesapp.routing import matching, traffic
from routesapp.routing.near_misses import near_misses
from routesapp.runtime.content import content_of

NEAR_MISSES = 10
BROKEN_FILES = 5
WAITS = 20
FIRED_WITHIN = 7 * 86400  # seconds of events that tell a route which fires from one that never does
_POLICY_BROKEN = "policy.yaml is broken, so events are stored and wait until it is mended."


class Explanation:
    """What a guard drops is a miss. What a guard only holds back is a match, with its `guard`."""

    def __init__(self, snapshot: Snapshot, topic: str) -> None:
        self._snapshot, self._topic = snapshot, topic
        self.matches: list[dict[str, Any]] = []
        self.misses: list[dict[str, Any]] = []
        self.waits: list[dict[str, Any]] = []

    def match(self, work: NewExecution | Execution, guard: str | None) -> None:
        ran = isinstance(work, Execution)
        self.matches.append(
            {
                "route": work.route,
                "skill": work.skill,
                "agent": work.agent,
                "routedBy": work.routed_by,
                "guard": guard,
                "executionId": work.id if ran else None,
                "status": work.status if ran else None,
            }
        )

    def drop(self, work: NewExecution | Execution, drop: Drop) -> None:
        ran = isinstance(work, Execution)
        path = "It" if work.route else f"The {work.routed_by} path to {work.agent or work.skill}"
        outcome = "matched, but was dropped" if ran else "matches, but would be dropped"
        why = f"{path} {outcome} as {drop.reason}. {drop.detail}".strip()
        self.miss(work.route, why, work.id if ran else None)

    def miss(self, route: str | None, why: str, execution_id: str | None = None) -> None:
        self.misses.append({"route": route, "why": why, "executionId": execution_id})

    def ends_waits(self, waits: Sequence[tuple[str, str]], *, ended: bool) -> None:
        """Note the waits that the event ended, or would end: each one's execution and pattern."""
        waits, verb = waits[:WAITS], "ended" if ended else "would end"
        rows = Execution.objects.filter(id__in=[id_ for id_, _ in waits])
        agents = dict(rows.values_list("id", "agent"))
        for id_, pattern in waits:
            why = f"It {verb} the wait of {agents.get(id_)} for {pattern}."
            self.waits.append({"executionId": id_, "pattern": pattern, "why": why})

    def finish(self, event_id: str | None = None) -> dict[str, Any]:
        told = {entry["route"] for entry in (*self.matches, *self.misses)}
        others = [route for name, route in self._snapshot.routes.items() if name not in told]
        near = [(m.route.name, m.why) for m in near_misses(others, self._topic, _recent_topics)]
        broken = list(_broken_files(self._snapshot))
        for name, why in near[:NEAR_MISSES] + broken[:BROKEN_FILES]:
            self.miss(name, why)
        return {
            "topic": self._topic,
            "eventId": event_id,
            "matches": self.matches,
            "misses": self.misses,
            "moreMisses": len(near[NEAR_MISSES:] + broken[BROKEN_FILES:]),
            "waits": self.waits,
        }


def explain_topic(snapshot: Snapshot, topic: str, content: str | None = None) -> dict[str, Any]:
    """For an event that came now, with no actor and no subject. Keywords look at `content`."""
    event = Event(id="", topic=topic, correlation_id="", received_at=moments.now())
    return _foresee(snapshot, event, lambda: content).finish()


def explain_event(snapshot: Snapshot, event: Event) -> dict[str, Any]:
    """What really happened to it. The near misses are those of today's routes."""

    def content() -> str | None:
        return content_of(event.payload)

    if event.routed_with is None:
        return _foresee(snapshot, event, content).finish(event.id)
    explanation = Explanation(snapshot, event.topic)
    given = GivenEvent.objects.filter(event_id=event.id).values_list("execution_id", "pattern")
    explanation.ends_waits(list(given[:WAITS]), ended=True)
    executions = list(event.executions.defer("text", "tree_json").order_by("id"))
    for execution in executions:
        if execution.reason == "batched":
            explanation.match(execution, execution.detail)
        elif execution.status == Status.DROPPED:
            explanation.drop(execution, Drop(execution.reason or "", execution.detail))
        else:
            held = execution.finished_at is None and execution.detail
            explanation.match(execution, held or None)
    if event.routing_error:
        explanation.miss(None, f"{event.routing_error} Replay the event once that is mended.")
        return explanation.finish(event.id)
    fired = {execution.route for execution in executions}
    for choice in matching.choose(snapshot, event.topic, content):
        if choice.route and choice.route not in fired:
            why = "It matches now, but was added, enabled or changed after this event."
            explanation.miss(choice.route, why)
    return explanation.finish(event.id)


def _foresee(snapshot: Snapshot, event: Event, content: matching.Content) -> Explanation:
    explanation = Explanation(snapshot, event.topic)
    header = EventHeader(*(getattr(event, column) for column in EventHeader._fields))
    forecast = _Forecast(snapshot)
    explanation.ends_waits(event_waits.waiting_for([(event.topic, event.subject)]), ended=False)
    for choice in matching.choose(snapshot, event.topic, content):
        request = NewExecution(header, choice.skill, choice.agent, choice.routed_by, choice.route)
        if drop := forecast.drop(request):
            explanation.drop(request, drop)
        else:
            explanation.match(request, " ".join(forecast.holds(request)) or None)
    return explanation


class _Forecast:
    """Asks the dispatcher's own guards, and stores nothing."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._states = AgentState.objects.defer("card_skills").in_bulk()
        self._counts = Counts(snapshot, snapshot.policy or Policy(), Backlog(), moments.now())

    def drop(self, request: NewExecution) -> Drop | None:
        first = next(guards.decisions(request, self._counts), None)
        return first if isinstance(first, Drop) else None

    def holds(self, request: NewExecution) -> Iterator[str]:
        agent, policy = request.agent or "", self._snapshot.policy
        state = self._states.get(agent) or AgentState()
        if policy is None:
            yield _POLICY_BROKEN
        elif rule := policy.batch.get(request.skill):
            yield f"Batched: it runs with others, after {rule.quiet:g} s with no new event."
        elif quiet := policy.debounce.get(request.skill):
            yield f"Debounced: an event with a subject runs after {quiet:g} s of quiet on it."
            if not request.event.subject:
                yield NOT_DEBOUNCED
        if state.paused_at:
            yield f"{agent} is paused, so the work waits."
        elif state.down_since:
            yield f"{agent} cannot be reached, so the work waits."
        if self._snapshot.skill(agent, request.skill).destructive:
            yield "The skill is destructive, so a person approves it first."


def _recent_topics() -> list[str]:
    return [topic.name for topic in traffic.by_topic(moments.now() - FIRED_WITHIN)]


def _broken_files(snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    """Nobody knows what a broken file was meant to match, so each may be the reason."""
    seen = set()
    for problem in snapshot.problems:
        file = PurePosixPath(problem.file)
        if problem.level == "error" and file.parent.name == ROUTE.folder and file not in seen:
            seen.add(file)
            effect = (
                "its last good version runs" if file.stem in snapshot.routes else "it is not live"
            )
            yield file.stem, f"Its file is broken, and {effect}: {problem}"
