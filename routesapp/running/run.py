"""One run of one execution, from its stored past to its ending."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from routesapp.config.agents import AgentSpec
from routesapp.executions import waits
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.endings import Ending
from routesapp.models import Status, moments
from routesapp.models.executions import SKIPPED
from routesapp.running import first_tries, recipe_loops, trees
from routesapp.running.calls import Requeued
from routesapp.running.host import ExecutionHost
from routesapp.running.past import Past
from routesapp.running.pool import AgentPool
from routesapp.running.records import Fenced, Records
from routesapp.running.requests import remark_on, request_of
from routesapp.runtime import Result
from routesapp.runtime.budget import Usage
from routesapp.runtime.journal import Journal, Parked, Stop
from routesapp.runtime.parking import Awaited
from routesapp.runtime.renames import name_then
from routesapp.runtime.turn import Run

SHOW_EVERY = 1.0  # seconds between stored versions of a running execution's tree


async def execute(
    execution: AdmittedExecution, spec: AgentSpec, past: Past, pool: AgentPool
) -> Ending:
    single, request = spec.single_call, await request_of(execution, past)
    first_try = await first_tries.make(execution, spec, request, pool)
    if first_try and (text := first_try.plain_text) is not None:
        remark, usage = remark_on(execution, request), Usage(turns=1)
        return Ending(
            execution, Status.DONE, text, detail=remark, attempts=1, usage=usage, plain=True
        )
    records = Records(execution, lazy=single)
    journal = Journal(
        records,
        past.recorded,
        kept=past.kept,
        sequential=single,
        clock=moments.now,
        started_at=execution.started_at,
    )
    recipe_loops.watch(journal)
    host = ExecutionHost(pool, records, journal, request, past, first_try)
    run = Run(host, journal, name_then(journal, execution.agent), execution.skill)
    run.root.memory, run.root.in_conversation = past.memory, bool(spec.conversation)
    if not single:
        journal.start(_show_progress(run, records))
    try:
        outcome = await run.finish(request.content)
    except asyncio.CancelledError:  # interrupted, taken over, or the server stops
        await records.store_charges()
        raise

    ending = _ending(execution, outcome)
    if isinstance(outcome, Result) and ending.status == Status.DONE:
        ending.detail = ending.detail or remark_on(execution, request)
    ending.usage, ending.progress = run.root.usage, records.take_progress()
    ending.attempts = _attempts(host, journal, outcome)
    has_started = host.root_turn and host.root_turn.has_started
    if has_started or run.root.usage.turns > 1 or past.checkpoints:  # wherever it now waits
        ending.attempts = max(ending.attempts, 1)
    ending.plain = single and execution.claim == 1 and not host.asked and not past.checkpoints
    if not single or host.asked or run.root.limit_hit:
        ending.tree_json = json.dumps(trees.describe(run.root))
    if single and isinstance(outcome, Result):
        ending.progress.entries = []  # nothing will replay them
    if spec.conversation and execution.subject and ending.status == Status.DONE:
        ending.memory = run.root.memory
    return ending


def _ending(execution: AdmittedExecution, outcome: Result | Stop) -> Ending:
    match outcome:
        case Result(refusal=str(reason)):
            return Ending(execution, Status.DROPPED, reason=reason, detail=outcome.text)
        case Result("done", skipped=True):
            why = "The recipe skipped this event."
            return Ending(execution, Status.DONE, reason=SKIPPED, detail=why, silent=True)
        case Result(status, text, verdict):
            limit = outcome.limit if status == "incomplete" else None
            detail = f"It reached its {limit}." if limit else ""
            return Ending(execution, status, text, verdict, limit, detail, outcome.silent)
        case Parked(awaited):
            shown_as = Status.PENDING if waits.parked_for(awaited) == "person" else Status.RUNNING
            return Ending(execution, shown_as, detail=waits.in_words(awaited), awaited=awaited)
        case Requeued(why, run_at, unreachable):
            return Ending(
                execution, Status.QUEUED, detail=why, run_at=run_at, unreachable=unreachable
            )
    raise TypeError(outcome)


def _attempts(host: ExecutionHost, journal: Journal, outcome: Result | Stop) -> int:
    """The root's failed tries, and its last one if that reached the agent."""
    reached = bool(host.root_turn and host.root_turn.ran) and not isinstance(outcome, Requeued)
    ended = isinstance(outcome, Result) and outcome.refusal is None
    return int(journal.noted("retries") or 0) + (reached or ended)


async def _show_progress(run: Run, records: Records) -> None:
    """Keep the stored tree and waits of a running execution up to date, for the faces."""
    journal = run.tree.journal
    shown: tuple[int, list[Awaited]] = 0, []
    with suppress(Fenced):
        while True:
            await asyncio.sleep(SHOW_EVERY)
            awaited = [wait for wait in journal.activity.awaited.values() if wait.shown]
            changes = len(run.tree.trace) + run.tree.reported
            if shown != (changes, awaited) and not journal.replaying:
                shown = changes, awaited
                tree_json = json.dumps(trees.describe(run.root))
                await records.fenced(partial(records.show, tree_json, awaited))
