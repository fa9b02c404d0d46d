"""PostgreSQL tends a table once a tenth of it has changed, which suits no queue.

Unfinished rows are a sliver of these tables. Until they are analyzed, plans assume that there is
no backlog, and until they are vacuumed, each routing pass steps over the rows that have finished.
"""

from typing import Any

from routesapp.bus import sql


def tend_often(**_: Any) -> None:
    """Have PostgreSQL vacuum and analyze the two busiest tables often. Runs after migrations."""
    for table in ("routesapp_event", "routesapp_execution"):
        sql.query(
            f"ALTER TABLE IF EXISTS {table} SET (vacuum_index_cleanup = on,"
            " autovacuum_analyze_scale_factor = 0, autovacuum_analyze_threshold = 2000,"
            " autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000)"
        )
