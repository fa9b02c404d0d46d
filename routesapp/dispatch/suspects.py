"""Which of the recipes that may have caused a crash can run now. See executions/recovery.py."""

from typing import NamedTuple

from routesapp.bus import sql
from routesapp.executions.recovery import TRIAL_AFTER
from routesapp.models.executions import SUSPECT_AFTER

TOGETHER = 16  # new suspects that run side by side; those that another crash cuts then run alone
FIRST_TRIAL = 60.0  # seconds; each further trial is twice as long, for a culprit that is slow

_SUSPECTS = (
    "SELECT id, agent, footprint, crashes, queued_at FROM routesapp_execution"
    f" WHERE finished_at IS NULL AND crashes >= {SUSPECT_AFTER}"
)
UNSUSPECTED = f"crashes < {SUSPECT_AFTER}"


class Suspect(NamedTuple):
    id: str
    agent: str
    footprint: int | None
    crashes: int
    queued_at: float  # from TRIAL_AFTER crashes on, when the last of them was counted

    def is_on_trial(self, now: float) -> bool:
        """Whether no other recipe may start beside it, so that a crash would prove its guilt."""
        if (earlier_trials := self.crashes - TRIAL_AFTER) < 0:
            return False
        return bool(now < self.queued_at + FIRST_TRIAL * 2**earlier_trials)


def may_run(agents: list[str], now: float) -> tuple[list[Suspect], bool]:
    """These agents' suspects to start, and whether their other executions may start too."""
    if not agents:
        return [], True
    running = [Suspect(*row) for row in sql.query(f"{_SUSPECTS} AND status <> 'queued'")]
    chosen: list[Suspect] = []
    for suspect in _in_line(agents, now):
        together = [*running, *chosen, suspect]
        if len(together) > (TOGETHER if all(s.crashes == SUSPECT_AFTER for s in together) else 1):
            break
        chosen.append(suspect)
    return chosen, not any(suspect.is_on_trial(now) for suspect in (*running, *chosen))


def _in_line(agents: list[str], now: float) -> list[Suspect]:
    """One on trial goes first, while a crash has left nothing running. Then the least suspected."""
    queued = f"{_SUSPECTS} AND status = 'queued' AND run_at <= %s AND agent IN ({{}})"
    line = sql.query_in(f"{queued} ORDER BY crashes, run_at, id LIMIT {TOGETHER}", agents, now)
    if not line:
        return []
    accused = sql.query_in(
        f"{queued} AND crashes >= {TRIAL_AFTER} ORDER BY run_at, id", agents, now
    )
    on_trial = [suspect for row in accused if (suspect := Suspect(*row)).is_on_trial(now)]
    return on_trial or [Suspect(*row) for row in line]
