"""What both kinds of program share: finding it, its folder, its variables and its `setup`."""

import asyncio
import json
import os
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from routesapp.agents import propagation
from routesapp.agents.programs import folders
from routesapp.agents.programs.folders import Folder
from routesapp.agents.programs.process import Launch, Process
from routesapp.agents.protocol import AgentError, Attempt, Call, Failed, Findings
from routesapp.config.agents.program import ProgramAgentSpec, find_program
from routesapp.runtime import Result

BASIC_VARIABLES = ("HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TMPDIR", "TZ", "USER")
SHORTEST_SECRET = 8  # anything shorter is a setting, and may be part of any word

SpecT = TypeVar("SpecT", bound=ProgramAgentSpec)


@dataclass(frozen=True)
class Job:
    """One prompt for a program."""

    call: Call
    attempt: Attempt
    prompt: str
    folder: Path
    in_conversation: bool  # the folder belongs to a subject
    is_follow_up: bool  # an earlier prompt was answered in this folder

    async def take_folder(self) -> Folder:
        words = "It waits for an earlier program to leave its folder."
        return await Folder.take(self.folder, partial(self.attempt.report, "lock", words))

    @asynccontextmanager
    async def running(self, launch: Launch) -> AsyncIterator[Process]:
        """A program that runs until the block ends, at the latest."""
        process = await Process.start(launch)
        try:
            yield process
        finally:
            await process.stop()
            self.report_if_cut(process)

    def report_if_cut(self, process: Process) -> None:
        """After a timeout, what a stopped program wrote to standard error often says why."""
        if (task := asyncio.current_task()) and task.cancelling() and process.exit:
            self.attempt.report("end", process.exit.words)


class ProgramAgent(ABC, Generic[SpecT]):
    def __init__(self, spec: SpecT, workspace: Path) -> None:
        self.spec, self.workspace = spec, workspace

    @abstractmethod
    async def answer(self, job: Job) -> dict[str, Any]:
        """Run the program. Gives "text", and a "limit" if it stopped at one."""

    async def run(self, call: Call) -> Result:
        handle = call.turn.handle
        prompt = "\n\n".join(filter(None, [call.skill.prompt, call.request.content]))
        earlier = handle.memory.get("folder") if isinstance(handle.memory, dict) else None
        subject = call.request.subject if handle.in_conversation else None
        name = earlier or self._new_folder(call, subject)
        job = partial(
            Job,
            call,
            prompt=prompt.encode(errors="replace").decode(),
            folder=call.folders / self.spec.name / name,
            in_conversation=bool(subject),
            is_follow_up=bool(earlier),
        )
        asked = [call.skill.name, call.request.content]
        said = await call.outbound(
            "call", asked, lambda attempt: self.answer(job(attempt)), effect="destructive"
        )
        handle.memory = {"folder": name}
        return Result(
            "incomplete" if said.get("limit") else "done", said["text"], limit=said.get("limit")
        )

    def _new_folder(self, call: Call, subject: str | None) -> str:
        if subject:
            return folders.name_for(subject)
        if self.spec.cwd and self.spec.concurrency == 1 and not call.turn.handle.parent:
            return (
                "cwd"  # all its executions take the one lock, so none overlaps one that is ending
            )
        return folders.name_for(call.work_key, call.turn.handle.key)

    async def probe(self, *, thorough: bool) -> Findings:
        self.check()
        found = find_program(self.spec.command, self.workspace)
        unchecked = ["It was not started, as that would give it work."]
        return Findings([f"The program is {found}."], unchecked)

    async def abandon(self, saved: Any) -> None:
        """A program ends with its call."""

    async def close(self) -> None:
        """A program ends with its call."""

    def check(self) -> None:
        """Raise the first reason why the program cannot start."""
        for _, message in self.spec.missing_from_machine(self.workspace):
            raise Failed(message)
        for variable in self.spec.env:
            if variable not in os.environ:
                raise Failed(f"the environment variable {variable} is not set")

    async def enter(self, job: Job, folder: Folder) -> None:
        """Give a folder that is locked to this job."""
        request = job.call.request
        await _to_the_end(lambda: folder.enter(request.execution_id, json.dumps(request.payload)))

    async def prepare(self, job: Job, folder: Folder) -> Launch:
        """Get a locked folder ready, and say how to start the program in it."""
        self.check()
        await self.enter(job, folder)
        if self.spec.cwd:
            await self._set_up(job, folder)
        elif not (folder.ready.exists() and folder.work.is_dir()):
            if job.is_follow_up:
                job.attempt.report("folder", "Its earlier folder is not here, so it has a new one.")
            folder.ready.unlink(missing_ok=True)
            await _to_the_end(folder.empty_work)
            await self._set_up(job, folder)
            folder.ready.touch()
        return self._launch_in(job, folder, [self.spec.command, *self.spec.args])

    async def _set_up(self, job: Job, folder: Folder) -> None:
        if not self.spec.setup:
            return
        job.attempt.report("setup", f"setup: {Path(self.spec.setup[0]).name}")
        async with job.running(self._launch_in(job, folder, self.spec.setup)) as process:
            process.stdin.close()
            await process.discard_output()
            if not (ended := await process.ended()).succeeded:
                raise Failed(f"setup failed: {ended.words}")

    def _launch_in(self, job: Job, folder: Folder, argv: Sequence[str]) -> Launch:
        request = job.call.request
        given = {
            "PATCHBAY_EXECUTION_ID": request.execution_id,
            "PATCHBAY_SKILL": job.call.skill.name,
            "PATCHBAY_SUBJECT": request.subject or "",
            "PATCHBAY_PAYLOAD_FILE": str(folder.payload),
            **propagation.as_variables(),
        }
        return self.launch(argv, folder.work, given, [folder.lock])

    def launch(
        self, argv: Sequence[str], work: Path, given: dict[str, str], locks: Sequence[int]
    ) -> Launch:
        """`work` is where it runs if the agent has no `cwd`."""
        if (program := find_program(argv[0], self.workspace)) is None:
            raise AgentError(f"the program {argv[0]} has gone")
        names = [*BASIC_VARIABLES, *self.spec.env]
        env = {name: os.environ[name] for name in names if name in os.environ}
        values = sorted((env.get(name, "").strip() for name in self.spec.env), key=len)
        secrets = [value for value in reversed(values) if len(value) >= SHORTEST_SECRET]
        cwd = self.spec.working_folder(self.workspace) or work
        return Launch([program, *argv[1:]], cwd, env | given, secrets, locks)


async def _to_the_end(work: Callable[[], None]) -> None:
    """Do file work in a thread. A cancellation waits for it, so it never outlasts the lock."""
    task = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise
