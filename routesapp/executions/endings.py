"""How a run's end is stored: the result, its outcome event and its reply, in one commit."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from routesapp import topics
from routesapp.bus import feed, meters, publish, sql
from routesapp.executions import availability, notices, outbox
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.notices import Dropped
from routesapp.executions.progress import Progress, store
from routesapp.models import Approval, Checkpoint, Execution, Reply, Status, moments
from routesapp.models.executions import UNFINISHED
from routesapp.runtime.budget import Usage

# For rows named by id. Given `finished_at IS NULL`, PostgreSQL reads all of that index instead
# whenever its statistics date from before a backlog.
NOT_ENDED = "COALESCE(finished_at, 0) = 0"


@dataclass(slots=True)
class Ending:
    work: AdmittedExecution
    status: str  # `queued` and `pending` end only this run
    text: str = ""
    verdict: str | None = None
    reason: str | None = None
    detail: str = ""
    silent: bool = False
    attempts: int = 0
    usage: Usage = field(default_factory=Usage)
    tree_json: str | None = None
    progress: Progress = field(default_factory=Progress)
    run_at: float | None = None  # None keeps its place in the queue
    awaited: Collection[str] = ()  # the keys of the approvals that it waits for
    unreachable: bool = False
    memory: Any = None  # its conversation, to keep
    plain: bool = False  # it has made no approval and no checkpoint


def end(endings: list[Ending]) -> list[bool]:
    """Store each ending whose run still holds its claim, and say which those were."""
    now = moments.now()
    claimed = set(
        sql.query_rows(
            "WITH v(id, claim, status, text, verdict, reason, detail, attempts, tokens, tool_calls,"
            " turns, tree_json, run_at, finished_at) AS (VALUES {}) UPDATE routesapp_execution"
            " SET claim = v.claim + 1, status = v.status, text = v.text, verdict = v.verdict,"
            " reason = v.reason, detail = v.detail, attempts = v.attempts, total_tokens = v.tokens,"
            " tool_calls = v.tool_calls, turns = v.turns, tree_json = v.tree_json,"
            " run_at = COALESCE(CAST(v.run_at AS DOUBLE PRECISION), routesapp_execution.run_at),"
            " finished_at = CAST(v.finished_at AS DOUBLE PRECISION) FROM v"
            " WHERE routesapp_execution.id = v.id AND routesapp_execution.claim = v.claim"
            " RETURNING routesapp_execution.id, routesapp_execution.claim",
            [_row(ending, now) for ending in endings],
        )
    )
    held = [(ending.work.id, ending.work.claim + 1) in claimed for ending in endings]
    stored = [ending for ending, ok in zip(endings, held, strict=True) if ok]
    store([(ending.work, ending.progress) for ending in stored])
    _pause([ending for ending in stored if ending.status in UNFINISHED], now)
    _finish([ending for ending in stored if ending.status not in UNFINISHED], now)
    return held


def _row(e: Ending, now: float) -> tuple[Any, ...]:
    return (
        *(e.work.id, e.work.claim, str(e.status), sql.storable(e.text)),
        *(e.verdict and sql.storable(e.verdict), e.reason, sql.storable(e.detail), e.attempts),
        *(e.usage.tokens, e.usage.tool_calls, e.usage.turns, e.tree_json, e.run_at),
        None if e.status in UNFINISHED else now,
    )


def _pause(endings: list[Ending], now: float) -> None:
    for ending in endings:
        if ending.unreachable:
            availability.mark_down(ending.work.agent, ending.detail)
        if ending.status == Status.PENDING and _answered_while_parking(ending):
            Execution.objects.filter(id=ending.work.id).update(status=Status.QUEUED, run_at=now)
    feed.note("updated", (ending.work.id for ending in endings))


def _answered_while_parking(ending: Ending) -> bool:
    awaited = Approval.objects.filter(execution_id=ending.work.id, key__in=ending.awaited)
    return awaited.exclude(state=Approval.State.OPEN).exists()


def _finish(endings: list[Ending], now: float) -> None:
    outcomes, parents = [], {}
    for ending in endings:
        work = ending.work
        if ending.attempts and not ending.silent:
            outcomes.append(_outcome(work, ending.status, ending.text, ending.verdict))
            parents[work.id] = publish.Lineage(
                work.correlation_id, work.origin_id, work.hop, work.quiet
            )
        if ending.status == Status.DONE:
            outbox.reply(work, "answer", Reply.Kind.ANSWER, ending.text)
        meters.run.observe(now - work.started_at)
        if ending.memory is not None:
            _remember(work, ending.memory, now)
    publish.insert(outcomes, parents)
    meters.count(meters.results, ((e.work.agent, e.status) for e in endings))
    _tidy([ending.work.id for ending in endings if not ending.plain])
    dropped = [(e.reason or "", e.work) for e in endings if e.status == Status.DROPPED]
    notices.tally([Dropped(reason, work.agent, work.id, work.quiet) for reason, work in dropped])
    feed.note("completed", (ending.work.id for ending in endings))


def cut(ids: Sequence[str], status: Status, detail: str, reason: str | None = None) -> list[str]:
    """End unfinished executions from outside. A run that is under way notices, and stops."""
    changed = sql.query_in(
        "UPDATE routesapp_execution SET status = %s, reason = %s, detail = %s, finished_at = %s,"
        f" claim = claim + 1, unannounced = TRUE WHERE id IN ({{}}) AND {NOT_ENDED}"
        " RETURNING id",
        ids,
        *(status.value, reason, sql.storable(detail), moments.now()),
    )
    ended = [id_ for (id_,) in changed]
    rows = list(Execution.objects.filter(id__in=ended).defer("tree_json").order_by("id"))
    publish.store([[_outcome(row, status, "", None) for row in rows if row.attempts]])
    if reason:
        notices.tally([Dropped(reason, row.agent, row.id, row.quiet) for row in rows])
    _tidy(ended)
    return ended


def _outcome(
    of: AdmittedExecution | Execution, status: str, text: str, verdict: str | None
) -> publish.NewEvent:
    return publish.NewEvent(
        topics.build("agent", "outcome", of.agent, of.skill, status),
        publish.encode({"content": text, "executionId": of.id, "verdict": verdict}),
        parent_id=of.id,
        subject=of.subject,
    )


def _tidy(ids: list[str]) -> None:
    if ids:
        unanswered = Approval.objects.filter(execution__in=ids, state=Approval.State.OPEN)
        unanswered.update(state=Approval.State.WITHDRAWN)
        Checkpoint.objects.filter(execution__in=ids).update(abandoned=True)


def _remember(work: AdmittedExecution, memory: Any, now: float) -> None:
    sql.query(
        "INSERT INTO routesapp_conversation (agent, subject, memory_json, updated_at)"
        " VALUES (%s, %s, %s, %s) ON CONFLICT (agent, subject) DO UPDATE"
        " SET memory_json = excluded.memory_json, updated_at = excluded.updated_at",
        [work.agent, work.subject, json.dumps(memory), now],
    )
