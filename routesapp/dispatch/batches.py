"""Gathers a skill's events. The first one's execution carries the batch, and waits for quiet."""

from dataclasses import dataclass

from routesapp.bus import sql
from routesapp.config.policy import BatchRule, Policy
from routesapp.config.snapshot import Snapshot
from routesapp.dispatch.requests import NewExecution

LONGEST_WAIT = 10  # in quiet periods: a burst or batch that never goes quiet runs after this long
MOST_BYTES = 10 * 1024 * 1024  # of payloads in a batch; an event that does not fit opens the next


def quiet_at(now: float, began: float, quiet: float) -> float:
    """When something runs that waits for quiet, if its latest event has just come."""
    return min(now + quiet, max(now, began + LONGEST_WAIT * quiet))


@dataclass(slots=True)
class Batch:
    """One that has not started, so that events can still join it."""

    carrier: str  # an execution's id
    began: float
    events: int = 0
    bytes: int = 0
    run_at: float = 0.0
    closed: bool = False  # it is full, and runs at once


class Batches:
    """The open batches, as one transaction sees and changes them."""

    def __init__(self, snapshot: Snapshot, policy: Policy, now: float) -> None:
        self._snapshot, self._rules, self._now = snapshot, policy.batch, now
        self._open: dict[tuple[str, ...], Batch | None] = {}
        self._changed: dict[str, Batch] = {}
        self._sizes: dict[str, int] = {}

    def rule_of(self, request: NewExecution) -> BatchRule | None:
        rule = self._rules.get(request.skill)
        return None if rule is None or self._runs_alone(request) else rule

    def with_room_for(self, request: NewExecution) -> Batch | None:
        """The batch that the request would join."""
        batch = self._latest(request) if self.rule_of(request) else None
        if batch and not batch.closed and batch.bytes + self._size(request) <= MOST_BYTES:
            return batch
        return None

    def open(self, request: NewExecution) -> None:
        """Make the request the carrier of a new batch. One that had no room for it runs now."""
        if full := self._latest(request):
            self._close(full)
        self._open[self._key(request)] = batch = Batch(request.id, self._now)
        self.add(batch, request)

    def add(self, batch: Batch, request: NewExecution) -> None:
        rule = self._rules[request.skill]
        request.batch = batch.carrier
        batch.events += 1
        batch.bytes += self._size(request)
        batch.run_at = quiet_at(self._now, batch.began, rule.quiet)
        self._changed[batch.carrier] = batch
        if batch.events >= rule.max:
            self._close(batch)

    def store(self) -> None:
        """After the carriers' rows are stored."""
        for batch in self._changed.values():
            sql.query(
                "UPDATE routesapp_execution SET batch_size = %(events)s, footprint = %(bytes)s,"
                " run_at = %(run_at)s, queued_at = %(now)s, burst_at = %(began)s WHERE id = %(id)s",
                {
                    "id": batch.carrier,
                    "events": batch.events,
                    "bytes": batch.bytes,
                    "run_at": batch.run_at,
                    "now": self._now,
                    "began": None if batch.closed else batch.began,
                },
            )

    def _runs_alone(self, request: NewExecution) -> bool:
        """A retry does. So does a call to an exposed skill, whose caller may read only its own."""
        agent = request.agent or ""
        if request.routed_by == "direct" and agent in self._snapshot.agents:
            return self._snapshot.skill(agent, request.skill).expose
        return request.routed_by == "retry"

    def _close(self, batch: Batch) -> None:
        if not batch.closed:
            batch.closed, batch.run_at = True, self._now
            self._changed[batch.carrier] = batch

    def _key(self, request: NewExecution) -> tuple[str, ...]:
        key = request.agent or "", request.skill
        return (*key, request.event.subject or "") if self._rules[request.skill].by_subject else key

    def _latest(self, request: NewExecution) -> Batch | None:
        if (key := self._key(request)) not in self._open:
            agent, skill, *subject = key
            same = (
                ""
                if not subject
                else " AND subject = %(subject)s"
                if subject[0]
                else " AND subject IS NULL"
            )
            rows = sql.query(
                "SELECT id, burst_at, batch_size, footprint FROM routesapp_execution"
                " WHERE finished_at IS NULL AND burst_at IS NOT NULL AND batch IS NOT NULL"
                f" AND agent = %(agent)s AND skill = %(skill)s{same} LIMIT 1",
                {"agent": agent, "skill": skill, "subject": request.event.subject},
            )
            self._open[key] = Batch(*rows[0]) if rows else None
        return self._open[key]

    def _size(self, request: NewExecution) -> int:
        event = request.event
        if event.id and event.id not in self._sizes:  # `explain` asks about one that is not stored
            select = "SELECT LENGTH(payload_json) FROM routesapp_event WHERE id = %s"
            self._sizes[event.id] = event.footprint or sql.query(select, [event.id])[0][0]
        return self._sizes.get(event.id, 0)
