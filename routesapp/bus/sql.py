"""Plain SQL for the hot path, the same on SQLite and PostgreSQL.

The ORM spends more on building a statement than the database spends on running it, and every
statement hands the interpreter lock to another thread. So these work on many rows at once.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

from django.db import connection, connections

T = TypeVar("T")
ROWS_PER_STATEMENT = 500


def query(statement: str, params: Sequence[Any] | dict[str, Any] = ()) -> list[tuple[Any, ...]]:
    """Parameters are written `%s` or `%(name)s`, and a percent sign `%%`."""
    database = connections["default"]
    # Django's cursor costs more than most of SQLite's statements do, but only it can log them.
    if database.vendor == "sqlite" and not database.queries_logged:
        database.ensure_connection()
        database.validate_no_broken_transaction()
        with database.wrap_database_errors:
            return list(
                database.connection.execute(_for_sqlite(statement, params), params).fetchall()
            )
    with database.cursor() as cursor:
        cursor.execute(statement, params)
        return cursor.fetchall() if cursor.description else []


def _for_sqlite(statement: str, params: Sequence[Any] | dict[str, Any]) -> str:
    if isinstance(params, dict):
        return statement % {name: f":{name}" for name in params}
    return statement % (("?",) * len(params))


def query_in(statement: str, values: Sequence[Any], *before: Any) -> list[tuple[Any, ...]]:
    """Run a statement whose last parameters are the list written as `{}`."""
    rows = []
    for chunk in _chunks(values):
        rows += query(statement.format(",".join(["%s"] * len(chunk))), [*before, *chunk])
    return rows


def query_rows(statement: str, rows: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Run a statement with `VALUES {}` in it."""
    returned = []
    for chunk in _chunks(rows):
        one = f"({','.join(['%s'] * len(chunk[0]))})"
        returned += query(statement.format(",".join([one] * len(chunk))), list(chain(*chunk)))
    return returned


def query_named_rows(statement: str, rows: Sequence[Mapping[str, Any]]) -> list[tuple[Any, ...]]:
    """Run a statement with `{columns}` and `VALUES {values}` in it, on rows given by column."""
    if not rows:
        return []
    filled = statement.format(columns=", ".join(rows[0]), values="{}")
    return query_rows(filled, [tuple(row.values()) for row in rows])


def lock_key(name: str) -> int:
    """The number of a PostgreSQL advisory lock."""
    return zlib.crc32(f"patchbay {name}".encode())


def lock_counters() -> None:
    """Until the transaction ends. Nodes that took the shared counters row by row would deadlock."""
    if connection.vendor == "postgresql":
        query("SELECT pg_advisory_xact_lock(%s)", [lock_key("ledgers")])


def avoid_bitmap_scans() -> None:
    """Until the transaction ends. For reading a queue, whose rows soon leave their index.

    A plain index scan marks the entries of rows that have left, and the next one skips them.
    PostgreSQL's bitmap scan does not, so it visits them all again until the next vacuum.
    """
    if connection.vendor == "postgresql":
        query("SET LOCAL enable_bitmapscan = off")


def _chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[at : at + ROWS_PER_STATEMENT] for at in range(0, len(items), ROWS_PER_STATEMENT))


def storable(text: str) -> str:
    """Text that a text column takes: NUL and lone surrogates become replacement marks."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()
