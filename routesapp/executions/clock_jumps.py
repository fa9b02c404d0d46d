"""Keeps queued work, approvals and the guards' marks in step with a clock that is set back.

If the clock was ahead, what it stamped would wait until that time came, so stamps are brought back.
If it is now behind, they would all look old once it is corrected, so then they move on with it.
"""

from functools import partial
from typing import NamedTuple

from django.db import transaction

from routesapp.bus import sql
from routesapp.executions import notices
from routesapp.models import moments

_LATER = "%(now)s + 1"  # the clocks of a cluster's nodes differ a little

# A delay keeps its length, and counts from now.
_BRING_BACK = (
    "UPDATE routesapp_execution SET run_at = run_at - queued_at + %(now)s, queued_at = %(now)s,"
    " burst_at = CASE WHEN burst_at > %(now)s THEN %(now)s ELSE burst_at END"
    f" WHERE finished_at IS NULL AND queued_at > {_LATER}",
    "UPDATE routesapp_wait SET due_at = due_at - stored_at + %(now)s, stored_at = %(now)s"
    f" WHERE stored_at > {_LATER}",
    "UPDATE routesapp_approval SET expires_at = expires_at - created_at + %(now)s,"
    f" created_at = %(now)s WHERE state = 'open' AND created_at > {_LATER}",
    f'UPDATE routesapp_mark SET "at" = %(now)s WHERE "at" > {_LATER}',
    f"UPDATE routesapp_droptally SET due_at = %(now)s WHERE due_at > {_LATER} + {notices.REST}",
)
_REPEATED = "BETWEEN %(since)s AND %(until)s - 1"
# A wait is not moved on. It wakes early, and finds its deadline in its journal or approval.
_MOVE_ON = (
    "UPDATE routesapp_execution SET run_at = run_at + %(by)s, queued_at = queued_at + %(by)s,"
    f" burst_at = burst_at + %(by)s WHERE finished_at IS NULL AND queued_at {_REPEATED}",
    "UPDATE routesapp_approval SET expires_at = expires_at + %(by)s,"
    f" created_at = created_at + %(by)s WHERE state = 'open' AND created_at {_REPEATED}",
    f'UPDATE routesapp_mark SET "at" = "at" + %(by)s WHERE "at" {_REPEATED}',
)
_LATEST_STAMPS = (
    "SELECT (SELECT MAX(queued_at) FROM routesapp_execution WHERE finished_at IS NULL),"
    " (SELECT MAX(created_at) FROM routesapp_approval WHERE state = 'open'),"
    ' (SELECT MAX("at") FROM routesapp_mark)'
)


class _Repeated(NamedTuple):
    """The times that the clock will show a second time, unless it is corrected."""

    since: float
    until: float


class Follower:
    """Watches the clock for the elected node, and moves the stamps when it jumps."""

    def __init__(self) -> None:
        self._watch = moments.ClockWatch()
        self._went_back = True  # it may have, before this node was elected
        self._followed_to = self._watch.last
        self._repeated: _Repeated | None = None

    @property
    def now(self) -> float:
        """The time that the stamps were last brought in step with."""
        return self._watch.last

    def follow(self) -> None:
        """Read the clock, and move the stamps if it has jumped. Once in each transaction."""
        self._went_back |= self._watch.went_back()
        now, repeated = self.now, self._repeated
        if self._went_back:
            [stamps] = sql.query(_LATEST_STAMPS)
            latest = max(filter(None, (*stamps, self._followed_to, repeated and repeated.until)))
            _run(_BRING_BACK, now=now)
            repeated = _Repeated(now, latest) if latest > now + moments.JUMP else None
        elif repeated and now >= repeated.until:
            _run(_MOVE_ON, by=now - self._followed_to, **repeated._asdict())
            repeated = None
        transaction.on_commit(partial(self._committed, now, repeated))

    def _committed(self, now: float, repeated: _Repeated | None) -> None:
        self._went_back, self._followed_to, self._repeated = False, now, repeated


def _run(statements: tuple[str, ...], **values: float) -> None:
    for statement in statements:
        sql.query(statement, values)
