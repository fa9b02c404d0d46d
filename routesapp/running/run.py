"""One run of one execution, from its stored past to its ending."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from routesapp.config.agents import AgentSpec
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.endings import Ending
from routesapp.models import Status, moments
from routesapp.models.events import prompt_of
from routesapp.running import trees
from routesapp.running.calls import Requeued
from routesapp.running.host import ExecutionHost
from routesapp.running.past import Past
from routesapp.running.pool import AgentPool
from routesapp.running.records import Fenced, Records
from routesapp.runtime import Request, Result
from routesapp.runtime.journal import Journal, Parked, Stop
from routesapp.runtime.turn import Run

SHOW_EVERY = 1.0  # seconds between stored versions of a running execution's tree


async def execute(work: AdmittedExecution, spec: AgentSpec, past: Past, pool: AgentPool) -> Ending:
    single = spec.single_call
    records = Records(work, lazy=single)
    journal = Journal(
        records,
        past.recorded,
        kept=past.kept,
        sequential=single,
        clock=moments.now,
        started_at=work.started_at,
    )
    request = _request(work, past)
    host = ExecutionHost(pool, records, journal, request, past)
    run = Run(host, journal, work.agent, work.skill)
    run.root.memory = past.memory
    if not single:
        journal.start(_show_progress(run, records))
    outcome = await run.finish(request.content)

    ending = _ending(work, outcome)
    ending.usage, ending.progress = run.root.usage, records.take_progress()
    ending.awaited = host.awaited
    ending.attempts = _attempts(host, journal, outcome)
    ending.plain = single and work.claim == 1 and not host.asked and not past.checkpoints
    if not single or host.asked or run.root.limit_hit:
        ending.tree_json = json.dumps(trees.describe(run.root))
    if single and isinstance(outcome, Result):
        ending.progress.entries = []  # nothing will replay them
    if spec.conversation and work.subject and ending.status == Status.DONE:
        ending.memory = run.root.memory
    return ending


def _request(work: AdmittedExecution, past: Past) -> Request:
    payload = json.loads(work.payload_json)
    return Request(
        work.skill,
        work.topic,
        work.subject,
        prompt_of(payload),
        payload,
        work.correlation_id,
        past.origin,
        work.id,
    )


def _ending(work: AdmittedExecution, outcome: Result | Stop) -> Ending:
    match outcome:
        case Result(refusal=str(reason)):
            return Ending(work, Status.DROPPED, reason=reason, detail=outcome.text)
        case Result(status, text, verdict):
            limit = outcome.limit if status == "incomplete" else None
            detail = f"It reached its {limit}." if limit else ""
            return Ending(work, status, text, verdict, limit, detail, outcome.silent)
        case Parked(wake_at):
            return Ending(work, Status.PENDING, detail="It waits for a person.", run_at=wake_at)
        case Requeued(why, run_at):
            unreachable = run_at is None
            return Ending(work, Status.QUEUED, detail=why, run_at=run_at, unreachable=unreachable)
    raise TypeError(outcome)


def _attempts(host: ExecutionHost, journal: Journal, outcome: Result | Stop) -> int:
    """The root's failed tries, and its last one if that reached the agent."""
    reached = bool(host.root_turn and host.root_turn.ran) and not isinstance(outcome, Requeued)
    ended = isinstance(outcome, Result) and outcome.refusal is None
    return int(journal.noted("retries") or 0) + (reached or ended)


async def _show_progress(run: Run, records: Records) -> None:
    shown = 0
    with suppress(Fenced):
        while True:
            await asyncio.sleep(SHOW_EVERY)
            if shown != len(run.tree.trace) and not run.tree.journal.replaying:
                shown = len(run.tree.trace)
                await records.fenced(partial(records.show, json.dumps(trees.describe(run.root))))
