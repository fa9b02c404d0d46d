"""What is stored when a run stops: the result, its outcome event and its reply, in one commit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from routesapp import topics
from routesapp.bus import feed, meters, publish, span_queue, sql
from routesapp.executions import (
    approvals,
    availability,
    conversations,
    lifecycle,
    marks,
    notices,
    outbox,
    progress,
    spending,
    waits,
)
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.notices import Dropped
from routesapp.executions.progress import Progress
from routesapp.models import Checkpoint, Execution, Reply, Status, moments
from routesapp.models.executions import SKIPPED, UNFINISHED
from routesapp.runtime.budget import Usage
from routesapp.runtime.parking import Awaited


@dataclass(slots=True)
class Ending:
    """How one run stopped. With an unfinished status, the execution runs again later."""

    execution: AdmittedExecution
    status: str
    text: str = ""
    verdict: str | None = None
    reason: str | None = None
    detail: str = ""
    silent: bool = False  # it has no reply and no outcome event
    attempts: int = 0
    usage: Usage = field(default_factory=Usage)
    tree_json: str | None = None
    progress: Progress = field(default_factory=Progress)
    run_at: float | None = None  # if it is queued again: when; None keeps its place
    awaited: Collection[Awaited] = ()  # if it parks: what for
    unreachable: bool = False  # its agent could not be reached, for the reason in `detail`
    memory: Any = None  # its conversation, to keep
    plain: bool = False  # it has stored no approval, wait or checkpoint, so none needs tidying


def end(endings: list[Ending]) -> list[bool]:
    """Store each ending whose run still holds its claim, and say which those were."""
    now = moments.now()
    held = lifecycle.stop([_last_write(ending, now) for ending in endings])
    stored = [ending for ending, ok in zip(endings, held, strict=True) if ok]
    progress.store([(ending.execution, ending.progress) for ending in stored])
    spending.store([charge for ending in endings for charge in ending.progress.charges])
    _set_aside([ending for ending in stored if ending.status in UNFINISHED])
    _finish([ending for ending in stored if ending.status not in UNFINISHED], now)
    return held


def cut(ids: Sequence[str], status: Status, detail: str, reason: str | None = None) -> list[str]:
    """End unfinished executions from outside. A run that is under way notices, and stops."""
    ended = lifecycle.cut(ids, status, detail, reason)
    rows = list(Execution.objects.filter(id__in=ended).defer("tree_json").order_by("id"))
    publish.store([[_outcome(row, status, "", None) for row in rows if row.attempts]])
    if reason:
        notices.tally([Dropped(reason, row.agent, row.id, row.quiet) for row in rows])
    _tidy(ended)
    return ended


def _last_write(ending: Ending, now: float) -> lifecycle.Stopped:
    return lifecycle.Stopped(
        id=ending.execution.id,
        claim=ending.execution.claim,
        status=str(ending.status),
        parked_for=waits.parked_for(ending.awaited) if ending.awaited else "",
        text=sql.storable(ending.text),
        verdict=ending.verdict and sql.storable(ending.verdict),
        reason=ending.reason,
        detail=sql.storable(ending.detail),
        attempts=ending.attempts,
        tool_calls=ending.usage.tool_calls,
        turns=ending.usage.turns,
        tree_json=ending.tree_json,
        run_at=ending.run_at,
        queued_at=ending.run_at and now,
        finished_at=None if ending.status in UNFINISHED else now,
    )


def _set_aside(endings: list[Ending]) -> None:
    """Store what goes with executions that parked, or went back to the queue."""
    for ending in endings:
        if ending.unreachable:
            availability.mark_down(ending.execution.agent, ending.detail)
    if endings:
        waits.park({ending.execution.id: ending.awaited for ending in endings})
        feed.note("updated", (ending.execution.id for ending in endings))


def _finish(endings: list[Ending], now: float) -> None:
    """Store what goes with executions that have ended."""
    _publish_outcomes([ending for ending in endings if ending.attempts and not ending.silent])
    for ending in endings:
        if ending.status == Status.DONE:
            outbox.reply(ending.execution, "answer", Reply.Kind.ANSWER, ending.text)
        if ending.reason == SKIPPED and ending.status == Status.DONE:
            marks.give_back(ending.execution)
        if ending.memory is not None and (subject := ending.execution.subject):
            conversations.remember(ending.execution.agent, subject, ending.memory, now)
        meters.run.observe(now - ending.execution.started_at)
    meters.count(meters.results, ((e.execution.agent, e.status) for e in endings))
    _tidy([ending.execution.id for ending in endings if not ending.plain])
    dropped = [(e.reason or "", e.execution) for e in endings if e.status == Status.DROPPED]
    notices.tally([Dropped(reason, x.agent, x.id, x.quiet) for reason, x in dropped])
    feed.note("completed", (ending.execution.id for ending in endings))
    span_queue.add("execution", (ending.execution.id for ending in endings))


def _publish_outcomes(endings: list[Ending]) -> None:
    outcomes = [_outcome(e.execution, e.status, e.text, e.verdict) for e in endings]
    publish.insert(outcomes, {e.execution.id: e.execution.lineage for e in endings})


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
    """Close what ended executions left open: waits, places in line, approvals and remote work."""
    if ids:
        waits.forget(ids)
        conversations.leave_all(ids)
        approvals.withdraw_unanswered(ids)
        Checkpoint.objects.filter(execution__in=ids).update(abandoned=True)
