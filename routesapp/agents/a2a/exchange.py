"""One attempt to send a message and follow its task, until that ends or asks for something."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any

from a2a.types import Message

from routesapp.agents.a2a import messages
from routesapp.agents.a2a.failures import UNREADABLE, OtherVersion, PayloadRefused, Raised, TaskGone
from routesapp.agents.a2a.peer import Peer
from routesapp.agents.a2a.progress import Progress
from routesapp.agents.protocol import AgentError, Attempt, Transient
from routesapp.runtime.entries import digest_of

log = logging.getLogger(__name__)

FIRST_POLL, SLOWEST_POLL = 0.05, 2.0


class Exchange:
    """The task's id is saved as soon as it is known, so that no later attempt starts another."""

    def __init__(self, peer: Peer, asked: Any, earlier: dict[str, Any], attempt: Attempt) -> None:
        """`asked` is what the journal knows this call by. `earlier` is the task's last outcome."""
        self._peer = peer
        self._asked = digest_of(asked)
        self._earlier = earlier
        self._attempt = attempt
        self._progress = Progress(earlier)
        if saved := attempt.saved:
            if saved["asked"] != self._asked:
                raise AgentError(
                    "the task that is under way was started with another prompt; the recipe was "
                    "changed, or it reads the time or chance outside ctx.step"
                )
            self._progress.task_id = saved["task"]

    async def run(self, compose: Callable[[], Message] | None) -> dict[str, Any]:
        """Send the message, if there is one and the agent lacks it, and give the task's outcome."""
        if compose and await self._still_to_send():
            await self._send_as_accepted(compose())
        pause = FIRST_POLL
        while not self._progress.settled:
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, SLOWEST_POLL)
            await self._poll()
        if self._progress.needs_history:
            with suppress(TaskGone, OtherVersion):  # some agents keep no task that has ended
                task = await self._peer.task(self._progress.task_id, history=True)
                self._progress.take_history(task)
        return self._progress.outcome()

    async def _poll(self) -> None:
        self._progress.take_task(await self._peer.task(self._progress.task_id))

    async def _save(self) -> None:
        await self._attempt.save({"task": self._progress.task_id, "asked": self._asked})

    async def _still_to_send(self) -> bool:
        """Whether the agent has yet to get this call's message. Where there is a task, it knows."""
        progress = self._progress
        if not progress.task_id:
            return True
        task = await self._peer.task(progress.task_id, history=True)
        progress.take_task(task)
        if self._attempt.saved is None:  # nothing was sent yet, so whatever is asked is unanswered
            progress.await_reply()
            await self._save()
        ours = messages.message_id(self._attempt.key)
        return progress.at_old_question and all(m.message_id != ours for m in task.history)

    async def _send_as_accepted(self, message: Message) -> None:
        """If the agent refuses the payload, send the prompt alone."""
        try:
            await self._send(message, self._attempt.key)
        except PayloadRefused as refusal:
            if self._earlier or len(message.parts) == 1:
                raise
            log.info("%s; sending the prompt alone, as `sendPayload: false` would", refusal)
            del message.parts[1:]
            self._progress = Progress({})
            await self._send(message, f"{self._attempt.key}:text")

    async def _send(self, message: Message, key: str) -> None:
        progress = self._progress
        saved, heard = progress.task_id, False
        try:
            async with aclosing(self._peer.send(messages.request_for(message, key), key)) as events:
                async for event in events:
                    progress.take(event)
                    heard = True
                    if progress.task_id != saved:
                        saved = progress.task_id
                        await self._save()
                    if progress.settled:
                        return
        except Raised as error:
            if not heard:
                raise
            await self._after_raising(error)
        except Transient:  # a proxy may cut a quiet stream; the task goes on, so ask after it
            if not (heard and progress.task_id):
                raise
        if not progress.task_id:
            raise AgentError(f"{UNREADABLE}: it holds neither a task nor a message")

    async def _after_raising(self, error: Raised) -> None:
        """Many servers leave such a task `working` for ever, so it gets one look and no wait."""
        with suppress(AgentError):
            await self._poll()
        if not self._progress.completed:
            raise AgentError(str(error))
