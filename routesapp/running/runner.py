"""Runs admitted executions. Both engines call this."""

import asyncio
import gc
import logging
import traceback

from routesapp.bus import logs, meters, sql
from routesapp.bus.background import finish_or_cancel, in_thread
from routesapp.bus.writer import writer
from routesapp.dispatch import guards
from routesapp.executions import endings
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.endings import Ending
from routesapp.models import Status, moments
from routesapp.registrar import live
from routesapp.running.past import Past, recall
from routesapp.running.pool import AgentPool, CallApi
from routesapp.running.recipe_loops import RecipeLoops
from routesapp.running.run import execute

log = logging.getLogger(__name__)

LARGE_PAYLOAD = 64 * 1024  # bytes
COLLECT_EVERY = 32 * 1024 * 1024  # bytes of large payloads


class Runner:
    def __init__(self, call_api: CallApi) -> None:
        self.pool = AgentPool(call_api)
        self.recipe_loops = RecipeLoops()
        self._runs: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._uncollected = 0

    def run(self, execution: AdmittedExecution) -> asyncio.Task[None]:
        """The task ends once the ending is stored, and is cancelled if the claim passes on."""
        self._collect_garbage(len(execution.payload_json))
        key = execution.id, execution.claim
        self._runs[key] = task = asyncio.create_task(self._run(execution))
        task.add_done_callback(lambda _: self._runs.pop(key, None))
        return task

    def _collect_garbage(self, payload_bytes: int) -> None:
        """A finished run is a cycle of objects that holds its payload. Python frees cycles after
        so many new objects, however large they are, so large payloads need a count in bytes."""
        if payload_bytes >= LARGE_PAYLOAD:
            self._uncollected += payload_bytes
            if self._uncollected >= COLLECT_EVERY:
                self._uncollected = 0
                gc.collect()

    async def _run(self, execution: AdmittedExecution) -> None:
        logs.correlation_id.set(execution.correlation_id)
        if execution.claim == 1:
            meters.wait.observe(moments.now() - execution.created_at)
        try:
            ending = await self._execute(execution)
            stored = await writer.submit_retrying(endings.end, ending)
        except Exception:
            log.exception("execution %s failed inside Patchbay", execution.id)
            ending = Ending(execution, Status.ERROR, traceback.format_exc(), attempts=1)
            stored = await writer.submit_retrying(endings.end, ending)
        if stored and ending.status in (Status.ERROR, Status.TIMEOUT, Status.INCOMPLETE):
            why = ending.detail or ending.text.strip().rpartition("\n")[2][:300]
            log.warning(
                "execution %s of %s: %s: %r", execution.id, execution.agent, ending.status, why
            )

    async def _execute(self, execution: AdmittedExecution) -> Ending:
        snapshot = live.current()
        if (spec := snapshot.agents.get(execution.agent)) is None:
            reason, why = guards.unresolved(execution.skill, execution.agent)
            return Ending(execution, Status.DROPPED, reason=reason, detail=why)
        runs_recipes = snapshot.runs_python(spec.name)
        if runs_recipes:
            await live.wait_for_recipes()
        past = Past()
        if execution.claim > 1 or runs_recipes or spec.conversation:
            past = await writer.run_retrying(recall, execution, spec, runs_recipes=runs_recipes)
        if not runs_recipes:
            return await execute(execution, spec, past, self.pool)
        return await self.recipe_loops.run(execution, execute(execution, spec, past, self.pool))

    async def stop_unclaimed(self) -> None:
        """Cancel runs whose execution was interrupted or taken over, by any process."""
        if runs := dict(self._runs):
            select = "SELECT id, claim FROM routesapp_execution WHERE id IN ({})"
            claims = await in_thread(sql.query_in, select, [id_ for id_, _ in runs])
            for key in runs.keys() - set(claims):
                runs[key].cancel()

    async def drain(self, seconds: float) -> None:
        """Let runs finish for a while, and cut the rest, which resume from their journals."""
        await finish_or_cancel(self._runs.values(), seconds)
        await self.pool.close()
        self.recipe_loops.close()
