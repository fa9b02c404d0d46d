"""`kind: command`: the prompt is a program's standard input, and its standard output the answer."""

import asyncio
from contextlib import closing
from typing import Any

from routesapp.agents import wire
from routesapp.agents.programs.agent import Job, ProgramAgent
from routesapp.agents.programs.process import Process
from routesapp.agents.protocol import MAX_ANSWER_BYTES, Failed
from routesapp.config.agents.command import CommandAgentSpec


class CommandAgent(ProgramAgent[CommandAgentSpec]):
    async def answer(self, job: Job) -> dict[str, Any]:
        with closing(await job.take_folder()) as folder:
            async with job.running(await self.prepare(job, folder)) as process:
                return {"text": await _converse(process, job.prompt)}


async def _converse(process: Process, prompt: str) -> str:
    process.stdin.write(prompt.encode())  # buffered, so a program need never read it
    process.stdin.close()
    try:
        await process.stdout.readexactly(MAX_ANSWER_BYTES + 1)
    except asyncio.IncompleteReadError as whole:
        if not (ended := await process.ended()).succeeded:
            raise Failed(ended.words) from None
        return whole.partial.decode(errors="replace").rstrip("\r\n")
    raise Failed(wire.TOO_LONG)
