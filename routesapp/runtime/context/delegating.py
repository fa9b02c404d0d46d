"""`ctx.run`: one turn of another agent, from its spawn to its result."""

import asyncio

from routesapp.runtime.budget import Budget
from routesapp.runtime.context.waiting import Waiting
from routesapp.runtime.handle import Handle
from routesapp.runtime.host import Place
from routesapp.runtime.values import (
    Result,
    VerbError,
)


class Delegating(Waiting):
    async def run(
        self,
        agent: str,
        prompt: str | None = None,
        *,
        skill: str | None = None,
        budget: Budget | None = None,
        conversation: bool = False,
    ) -> Result:
        """Give an agent one turn, and give its result. Its questions go to a person.

        The prompt defaults to the request's content. With `conversation`, the agent has its history
        of the request's subject, and a turn that ends `done` is added to that.
        """
        if self._turn.over:
            raise asyncio.CancelledError
        if not isinstance(prompt, str | None):
            raise VerbError(f"a prompt is text, not {type(prompt).__name__}")
        prompt = self.request.content if prompt is None else prompt
        handle = self.runtime.spawn(self.runtime.root, agent, budget, skill=skill)
        try:
            if conversation and self.request.subject:
                return await self._in_conversation(handle, prompt, self.request.subject)
            return await self._to_the_end(handle, prompt)
        finally:
            await self.runtime.close(handle, force=True)

    async def _to_the_end(self, handle: Handle, prompt: str) -> Result:
        self.runtime.wake(handle, prompt)
        result = await self.runtime.wait(handle)
        while pending := result.pending:
            answer = await self.ask(pending)
            if pending.id in self._turn.tree.suspended:  # unless a limit has ended its turn since
                self.runtime.resume(answer)
            result = await self.runtime.wait(handle)
        return result

    async def _in_conversation(self, handle: Handle, prompt: str, subject: str) -> Result:
        host, place = self._host, Place(handle.key, handle.agent, subject)
        handle.in_conversation = True
        try:
            handle.memory = await self._turn.effect(
                f"recall:{handle.agent}", subject, lambda key: host.join_conversation(key, place)
            )
            result = await self._to_the_end(handle, prompt)
            if result.status == "done":
                await self._turn.effect(
                    f"remember:{handle.agent}",
                    subject,
                    lambda _: host.leave_conversation(place, handle.memory),
                    lambda _: True,  # so that a retry does not add the same turn twice
                    detail=[prompt, result.text],
                )
            return result
        finally:
            if not self._journal.halted:  # a parked execution keeps its place
                self._journal.start(self._leave(place))

    async def _leave(self, place: Place) -> None:
        with self._journal.activity.busy(place):  # parking would cancel this
            await self._host.leave_conversation(place, None)
