"""Undoes a clock that was ahead: what it stamped would otherwise wait until that time came."""

from routesapp.bus import sql
from routesapp.executions import notices

_LATER = "%(now)s + 1"  # the clocks of a cluster's nodes differ a little

# A delay keeps its length, and counts from now.
_STATEMENTS = (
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


def undo(now: float) -> None:
    """Bring queue places, waits, the guards' marks and notices back from the future."""
    for statement in _STATEMENTS:
        sql.query(statement, {"now": now})
