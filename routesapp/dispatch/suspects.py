"""Which of the recipes that may have caused a crash can run now. See executions/recovery.py."""

from routesapp.bus import sql
from routesapp.models.executions import SUSPECT_AFTER

TOGETHER = 16  # new suspects that run side by side; those that another crash cuts then run alone

_SUSPECTS = f"FROM routesapp_execution WHERE finished_at IS NULL AND crashes >= {SUSPECT_AFTER}"
UNSUSPECTED = f"crashes < {SUSPECT_AFTER}"


def may_run(agents: list[str], now: float) -> list[tuple[str, str, int | None]]:
    """The id, agent and footprint of these agents' suspects to start, the least suspected first."""
    queued = sql.query_in(
        f"SELECT crashes, id, agent, footprint {_SUSPECTS} AND status = 'queued' AND run_at <= %s"
        f" AND agent IN ({{}}) ORDER BY crashes, run_at LIMIT {TOGETHER}",
        agents,
        now,
    )
    if not queued:
        return []
    running = [
        count for (count,) in sql.query(f"SELECT crashes {_SUSPECTS} AND status = 'running'")
    ]
    chosen = []
    for crashes, id_, agent, footprint in queued:
        running.append(crashes)
        if len(running) > (TOGETHER if max(running) == SUSPECT_AFTER else 1):
            break
        chosen.append((id_, agent, footprint))
    return chosen
