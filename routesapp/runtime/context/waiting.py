"""The verbs that wait: for a person, for a time, or for an event."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from routesapp.runtime import events
from routesapp.runtime.approvers import check_arguments
from routesapp.runtime.context.base import Verbs
from routesapp.runtime.events import Wanted
from routesapp.runtime.values import (
    Answer,
    Event,
    NewApproval,
    Pending,
    VerbError,
    check_seconds,
)


class Waiting(Verbs):
    async def ask(
        self,
        prompt: str | Pending,
        timeout: float | None = None,
        *,
        approvers: Sequence[str] | None = None,
        ask_in: str | None = None,
    ) -> Answer:
        """Wait for a person. Unanswered in time, the answer is not approved.

        `approvers` and `ask_in` take the place of the agent's own keys, for this question.
        """
        whom = check_arguments(approvers, ask_in)
        if timeout is not None:
            check_seconds(timeout)
        self._act("ask a person")
        self._use("waits")
        if isinstance(prompt, Pending):
            asker = self._turn.tree.suspended.get(prompt.id, self._turn.handle)
            skill = asker.skill or self._turn.skill
            question = NewApproval(
                "question", prompt.prompt, asker.agent, skill, "", timeout, *whom
            )
            return replace(await self._turn.ask(question), id=prompt.id)
        if not isinstance(prompt, str):
            raise VerbError(f"ask takes text or a result's `pending`, not {prompt!r}")
        agent = self._turn.handle.agent
        return await self._turn.ask(
            NewApproval("ask", prompt, agent, self._turn.skill, "", timeout, *whom)
        )

    async def suspend(self, prompt: str) -> Answer:
        """Ask whoever woke this recipe, who sees `pending`. At the root, that is a person."""
        if not isinstance(prompt, str):
            raise VerbError(f"suspend takes text, not {prompt!r}")
        if self._turn.handle.state == "suspended" and self._turn.handle.parent:
            raise VerbError("this recipe is already suspended; ask one question at a time")
        self._act("suspend")
        return await self._turn.suspend(prompt)

    async def sleep(self, seconds: float) -> None:
        """Like asyncio.sleep, but it ends at the same time of day after a restart."""
        check_seconds(seconds)
        self._act("sleep")
        self._use("waits")
        await self._journal.sleep(self._turn.branch.next_key("sleep"), seconds, lasting=True)
        await self._turn.pass_hold()

    async def wait_for(
        self, pattern: str, *, subject: str | None = None, timeout: float | None = None
    ) -> Event | None:
        """Wait for an event, or give None on a timeout.

        It gives the earliest match that was stored after this execution's own event, and that no
        earlier call gave. So an event that came before the call is not missed.
        """
        wanted = Wanted.checked(pattern, subject)
        if timeout is not None:
            check_seconds(timeout)
        self._act(f"wait for {pattern}")
        self._use("waits")

        async def wait(key: str) -> dict[str, Any] | None:
            event = await self._host.wait_for(key, wanted, timeout)
            return events.as_data(event) if event else None

        asked = {"pattern": pattern, "subject": subject, "timeout": timeout}
        given = await self._turn.effect(
            f"wait_for:{pattern}", subject, wait, about={"input": asked}
        )
        return events.from_data(given) if given else None
