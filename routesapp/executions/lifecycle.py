"""Every change of an execution's status. No other module writes one, and a test holds that.

    create ─▶ queued ── start ──▶ running ── stop ──▶ done, error, timeout, incomplete, dropped
                ▲ ▲                │   │
                │ └─ stop, requeue ┘   └─ stop ─▶ parked: `pending` for a person, else `running`
                └──────────────── wake ─────────────┘

A run whose call waits for a person is `pending` without parking (`show_waiting`).
`cut` ends any unfinished execution from outside. Each start and stop raises the row's `claim`, and
a run writes only under the claim that it began with. All of these run in the caller's transaction.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from routesapp.bus import sql
from routesapp.models import Status, moments

# Conditions on a row, written so that the index `execution_open` serves them.
QUEUED = "finished_at IS NULL AND status = 'queued' AND parked_for = ''"
IN_A_TASK = "finished_at IS NULL AND status IN ('running', 'pending') AND parked_for = ''"
# For rows named by id. Given `finished_at IS NULL`, PostgreSQL reads all of that index instead
# whenever its statistics date from before a backlog.
_UNFINISHED = "COALESCE(finished_at, 0) = 0"

_BLANK = {
    "status": Status.QUEUED.value,
    "detail": "",
    "text": "",
    "unannounced": False,
    **dict.fromkeys(("attempts", "total_tokens", "tool_calls", "turns", "claim"), 0),
}
_SCREENED = (
    "agent", "status", "reason", "detail", "footprint", "run_at", "queued_at", "burst_at",
    "batch", "finished_at",
)  # fmt: skip


class Stopped(NamedTuple):
    """A run's last write. The fields are columns of the execution's table."""

    id: str
    claim: int  # the one that the run began with
    status: str
    parked_for: str
    text: str
    verdict: str | None
    reason: str | None
    detail: str
    attempts: int
    tool_calls: int
    turns: int
    tree_json: str | None
    run_at: float | None  # None keeps its place in the queue
    queued_at: float | None  # given with `run_at`
    finished_at: float | None


_STOP = f"""
    WITH run({", ".join(Stopped._fields)}) AS (VALUES {{}})
    UPDATE routesapp_execution SET
        claim = run.claim + 1, status = run.status, parked_for = run.parked_for, text = run.text,
        verdict = run.verdict, reason = run.reason, detail = run.detail, attempts = run.attempts,
        tool_calls = run.tool_calls, turns = run.turns,
        tree_json = run.tree_json, crashes = 0,
        run_at = COALESCE(CAST(run.run_at AS DOUBLE PRECISION), routesapp_execution.run_at),
        queued_at = COALESCE(
            CAST(run.queued_at AS DOUBLE PRECISION), routesapp_execution.queued_at),
        finished_at = CAST(run.finished_at AS DOUBLE PRECISION)
    FROM run WHERE routesapp_execution.id = run.id AND routesapp_execution.claim = run.claim
    RETURNING routesapp_execution.id, routesapp_execution.claim
"""


def create(rows: Sequence[Mapping[str, Any]]) -> None:
    """Store executions, each given by column: queued, or already ended by a guard.

    One that was stored before the guards saw it is given again, with what they decided.
    """
    sql.query_named_rows(
        "INSERT INTO routesapp_execution ({columns}) VALUES {values}"
        " ON CONFLICT (id) DO UPDATE SET "
        + ", ".join(f"{column} = excluded.{column}" for column in _SCREENED)
        + " WHERE routesapp_execution.finished_at IS NULL",
        [{**_BLANK, **row} for row in rows],
    )


def start(ids: Sequence[str], now: float) -> list[str]:
    """Mark queued executions as running. Gives those that nothing had ended meanwhile."""
    return _update(
        ids,
        "status = 'running', claim = claim + 1, detail = '', burst_at = NULL,"
        " started_at = COALESCE(started_at, %s),"
        " attempts = CASE attempts WHEN 0 THEN 1 ELSE attempts END",
        now,
    )


def show_waiting(id_: str, for_a_person: bool) -> None:
    """Say whether a run that keeps its task waits for a person. Its claim stays as it is."""
    shown = ("pending", "It waits for a person.") if for_a_person else ("running", "")
    _update([id_], "status = %s, detail = %s, unannounced = TRUE", *shown)


def stop(runs: Sequence[Stopped]) -> list[bool]:
    """Store how runs stopped: ended, parked or queued again. Says which still held their claim."""
    stored = set(sql.query_rows(_STOP, runs))
    return [(run.id, run.claim + 1) in stored for run in runs]


def wake(ids: Sequence[str], now: float) -> list[str]:
    """Queue those of these executions that are parked. Gives their ids.

    One that slept keeps its place, as it may have held a slot. Any other joins the queue's end.
    """
    return _update(
        ids,
        "status = 'queued', parked_for = '', detail = '', unannounced = TRUE,"
        " run_at = CASE parked_for WHEN 'time' THEN run_at ELSE %s END,"
        " queued_at = CASE parked_for WHEN 'time' THEN queued_at ELSE %s END",
        now,
        now,
        only="parked_for <> ''",
    )


def requeue(ids: Sequence[str]) -> list[str]:
    """Put executions whose task is gone back in their places in the queue."""
    return _update(ids, "status = 'queued', detail = '', claim = claim + 1")


def cut(ids: Sequence[str], status: Status, detail: str, reason: str | None) -> list[str]:
    """End executions from outside their runs. Gives those that had not ended already."""
    return _update(
        ids,
        "status = %s, reason = %s, detail = %s, finished_at = %s, parked_for = '',"
        " claim = claim + 1, unannounced = TRUE",
        *(status.value, reason, sql.storable(detail), moments.now()),
    )


def _update(ids: Sequence[str], changes: str, *values: Any, only: str = "TRUE") -> list[str]:
    rows = sql.query_in(
        f"UPDATE routesapp_execution SET {changes}"
        f" WHERE id IN ({{}}) AND {_UNFINISHED} AND {only} RETURNING id",
        ids,
        *values,
    )
    return [id_ for (id_,) in rows]
