"""Gives an ACP program one prompt, in a new session or in its folder's earlier one."""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from routesapp.agents.programs.acp.connection import Connection
from routesapp.agents.programs.acp.idle import Idle
from routesapp.agents.programs.acp.listener import Listener
from routesapp.agents.programs.acp.usage import Meter
from routesapp.agents.programs.agent import Job, ProgramAgent
from routesapp.agents.programs.folders import Folder
from routesapp.agents.programs.process import Launch, Process
from routesapp.agents.protocol import Failed, Findings
from routesapp.config.agents.acp import AcpAgentSpec

LONGEST_GREETING = 25.0  # seconds, for `agents test`

STOPPED = "It stopped there, as a tool call was not approved."

_LIMITS = {"max_tokens": "maxOutputTokens", "max_turn_requests": "maxTurns"}


class AcpAgent(ProgramAgent[AcpAgentSpec]):
    def __init__(self, spec: AcpAgentSpec, workspace: Path) -> None:
        super().__init__(spec, workspace)
        self._idle = Idle()

    async def answer(self, job: Job) -> dict[str, Any]:
        with closing(await job.take_folder()) as folder:
            connection = await self._reuse(job, folder) or await self._start(job, folder)
            try:
                if connection.session:
                    await self.enter(job, folder)
                else:
                    await _open_session(connection, job, folder)
                meter = Meter(job.attempt, None if self.spec.price else folder.cost)
                listener = Listener(self.spec, job.attempt, meter)
                said = await _prompt(connection, job.prompt, listener)
            except BaseException:
                await connection.close()
                job.report_if_cut(connection.process)
                raise
            if "limit" in said:
                await connection.close()
            elif job.in_conversation and not connection.can_load:
                folder.unlock()
                self._idle.keep(job.folder, connection)
            else:
                await connection.close(gently=True)
            return said

    async def _reuse(self, job: Job, folder: Folder) -> Connection | None:
        """The program that was kept running for this folder, if it still has the latest session."""
        kept = self._idle.take(job.folder)
        if kept and not (kept.process.exit is None and kept.session == folder.last_session):
            await kept.close()
            return None
        return kept

    async def _start(self, job: Job, folder: Folder) -> Connection:
        return await _connect(await self.prepare(job, folder))

    async def probe(self, *, thorough: bool) -> Findings:
        found = await super().probe(thorough=thorough)
        if not thorough:
            return found
        with tempfile.TemporaryDirectory() as work:
            argv = [self.spec.command, *self.spec.args]
            connection = await _connect(self.launch(argv, Path(work), {}, []))
            try:
                await asyncio.wait_for(connection.greet(), LONGEST_GREETING)
            except TimeoutError:
                late = f"it did not answer ACP's greeting within {LONGEST_GREETING:g} s"
                raise Failed(f"{late}; do its `args` turn ACP on?") from None
            finally:
                await connection.close()
        loads = "can" if connection.can_load else "cannot"
        checked = [*found.checked, f"It speaks ACP, and {loads} load a session after a restart."]
        return Findings(checked, ["Its model and its key were not tried, as it got no prompt."])

    async def close(self) -> None:
        await self._idle.close()


async def _connect(launch: Launch) -> Connection:
    return Connection(await Process.start(launch), launch)


async def _open_session(connection: Connection, job: Job, folder: Folder) -> None:
    await connection.greet()
    earlier = folder.last_session if job.in_conversation or job.is_follow_up else None
    if earlier and (why := await connection.load(earlier)):
        job.attempt.report("session", f"It has a new session, without the earlier one: {why}")
    if not connection.session:
        await connection.begin()
        folder.cost.write_text("0")
        folder.session.write_text(connection.session)


async def _prompt(connection: Connection, prompt: str, listener: Listener) -> dict[str, Any]:
    response = await connection.prompt(prompt, listener)
    stopped = listener.must_stop.result() if listener.must_stop.done() else {}
    listener.meter.finish(response)
    if "failure" in stopped:
        raise Failed(stopped["failure"])
    text, reason = listener.last_message, response.stop_reason if response else ""
    if limit := stopped.get("limit") or _LIMITS.get(reason):
        return {"text": text, "limit": limit, "keep": False}
    if reason == "refusal":
        raise Failed(f"it refused the prompt. {text}".strip())
    if reason == "cancelled" and not listener.stopped_at_a_refusal:
        raise Failed(f"it gave up its turn. {text}".strip())
    return {"text": f"{text}\n\n{STOPPED}".strip() if listener.stopped_at_a_refusal else text}
