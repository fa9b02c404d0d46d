"""Which node routes: the one whose writer holds an advisory lock.

The lock is on the writer's own connection. So it goes with that connection when the node dies,
PostgreSQL ends the connection when the node hangs, and a node that has lost the lock cannot
commit the routing pass that it was in.
"""

from django.db import connection

from routesapp.bus import sql
from routesapp.running.engines.cluster.engine import SILENCE

KEY = sql.lock_key("elected")


class Election:
    """Call these methods only on the writer's thread, whose connection holds the lock."""

    def __init__(self) -> None:
        self._session: object = None  # the connection that took the lock

    def holds(self) -> bool:
        return self._session is not None and self._session is connection.connection

    def stand(self) -> bool:
        """Try to take the lock, and say whether this node holds it."""
        if not self.holds() and sql.query("SELECT pg_try_advisory_lock(%s)", [KEY]) == [(True,)]:
            self._session = connection.connection
        if self.holds():  # set each time, as a rollback undoes the setting but keeps the lock
            sql.query(f"SET idle_session_timeout = '{SILENCE}s'")
        return self.holds()

    def resign(self) -> None:
        if self.holds():
            sql.query("SELECT pg_advisory_unlock(%s)", [KEY])
        self._session = None
        sql.query("RESET idle_session_timeout")
