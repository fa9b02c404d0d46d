"""Tells a database that is away from a statement that is wrong.

Trying again can outlast the first, and would repeat the second for ever. Django raises
OperationalError for some of both.
"""

import sqlite3

from django.db import Error, InterfaceError, OperationalError, connection

# The classes of PostgreSQL's codes that blame the server: its connection, a login, a rollback for
# another transaction's sake, its resources, a lock, an operator and its system. 25 is a standby
# that cannot write, or a transaction that was ended for being idle.
_POSTGRESQL_OUTAGES = ("08", "25006", "25P03", "28", "3D", "40", "53", "55", "57", "58")


class Unavailable(Exception):
    """The database took nothing: it is down, locked or full. Trying later may work."""


def is_outage(error: BaseException) -> bool:
    if not isinstance(error, Error):
        return False
    if state := getattr(error.__cause__, "sqlstate", None):
        return bool(state.startswith(_POSTGRESQL_OUTAGES))
    if getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
        return _is_empty()
    return isinstance(error, OperationalError | InterfaceError)


def as_unavailable(error: Exception) -> Unavailable | None:
    """The error as Unavailable if it is an outage, which also closes this thread's connection."""
    if not is_outage(error):
        return None
    connection.close()
    return Unavailable(" ".join(str(error).split()))


def _is_empty() -> bool:
    """SQLite makes a new, empty database in place of a file that has been deleted."""
    try:
        return not connection.introspection.table_names()
    except Error:
        return not connection.in_atomic_block
