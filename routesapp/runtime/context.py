"""`ctx`: what a recipe is handed."""

import asyncio
import inspect
import json
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from routesapp import topics
from routesapp.runtime import branches, events
from routesapp.runtime.approvers import check_arguments
from routesapp.runtime.budget import Unit
from routesapp.runtime.events import Span, Wanted
from routesapp.runtime.turn import Turn
from routesapp.runtime.values import (
    Answer,
    Event,
    LimitReached,
    NewApproval,
    Pending,
    Request,
    Result,
    StepError,
    VerbError,
    check_seconds,
)

MAX_PAYLOAD_BYTES = 5_000_000
EFFECT_UNKNOWN = (
    "It had already started, so its effect is unknown and it is not repeated. "
    "Check what happened, then retry."
)


class Context:
    def __init__(self, turn: Turn, request: Request) -> None:
        self.request = request
        self.runtime = turn.runtime
        self._turn = turn
        self._host = turn.tree.host
        self._journal = turn.tree.journal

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
            return event and events.as_data(event)

        asked = {"pattern": pattern, "subject": subject, "timeout": timeout}
        given = await self._turn.effect(
            f"wait_for:{pattern}", subject, wait, about={"input": asked}
        )
        return events.from_data(given) if given else None

    async def events(
        self,
        pattern: str,
        *,
        subject: str | None = None,
        since: str | datetime | None = None,
        until: str | datetime | None = None,
        limit: int = 1000,
    ) -> list[Event]:
        """Stored events, oldest first. More than `limit` raises VerbError."""
        wanted, span = Wanted.checked(pattern, subject), Span.checked(since, until)
        events.check_limit(limit)
        self._act(f"read the events of {pattern}")
        self._use("steps")

        async def read(key: str) -> dict[str, Any]:
            try:
                return {
                    "events": [*map(events.as_data, await self._host.events(wanted, span, limit))]
                }
            except VerbError as error:
                return {"refusal": str(error)}

        # The times are not part of what a replay checks, as a recipe may work them out from today.
        asked = {"pattern": pattern, "subject": subject, "since": span.since, "until": span.until}
        found = await self._turn.effect(f"events:{pattern}", subject, read, about={"input": asked})
        if "refusal" in found:
            raise VerbError(found["refusal"])
        return [events.from_data(data) for data in found["events"]]

    def skip(self) -> Result:
        """Return this if the event was of no interest, so that it counts towards no guard."""
        if self._turn.used_a_verb:
            raise VerbError("skip() comes before any other verb; to end quietly now, return None")
        return Result(silent=True, skipped=True)

    def _act(self, what: str) -> None:
        """For a verb that only waits, which is of no use to a turn that has ended."""
        if self._turn.over:
            raise asyncio.CancelledError
        self._turn.act(what)

    def _use(self, unit: Unit) -> None:
        """Count a verb. Past its limit the turn ends at once, so that no `except` can carry on."""
        try:
            self._turn.use(unit)
        except LimitReached as reached:
            handle = self._turn.handle
            if not self._turn.over:
                self._turn.tree.abort(
                    handle, Result("incomplete", handle.partial, limit=reached.limit)
                )
            raise asyncio.CancelledError from None

    async def emit(self, topic: str, payload: Any, subject: str | None = None) -> str:
        """Publish an event as this execution's child, and give its id."""
        if self._journal.halted:
            return ""
        try:
            topics.check_topic(topic)
            text = json.dumps(payload, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise VerbError(f"cannot emit {topic!r}: {error}") from None
        if topic.startswith(topics.RESERVED):
            raise VerbError(f"cannot emit {topic!r}: only Patchbay publishes under that prefix")
        if len(text) > MAX_PAYLOAD_BYTES:
            raise VerbError(f"cannot emit {topic!r}: the payload is over 5 MB")
        if not isinstance(subject, str | None):
            raise VerbError(f"a subject is text, not {subject!r}")
        self._turn.act(f"emit {topic}")
        self._use("emits")
        return await self._turn.effect(
            f"emit:{topic}",
            subject,
            lambda key: self._host.emit(key, topic, json.loads(text), subject),
            lambda _: True,
            detail=text,
        )

    async def send(self, source: str, to: str, text: str) -> None:
        """Queue a message for a Slack channel or thread, or a GitHub `owner/repo#number`."""
        if self._journal.halted:
            return
        if not all(isinstance(part, str) for part in (source, to, text)):
            raise VerbError("send(source, to, text) takes three texts")
        self._turn.act(f"send through {source}")
        self._use("emits")
        refusal = await self._turn.effect(
            "send",
            [source, to],
            lambda key: self._host.send(key, source, to, text),
            lambda refusal: refusal is None,
            detail=text,
        )
        if refusal:
            raise VerbError(refusal)

    async def step(self, name: str, function: Callable[[], Any]) -> Any:
        """Run a side effect once, and give its result as JSON data. It fails as StepError."""
        if self._journal.halted:
            return None
        if not callable(function):
            raise VerbError(f"step {name!r} needs a function to call, such as `lambda: save(text)`")
        self._turn.act(f"run the step {name!r}")
        self._use("steps")
        outcome = await self._turn.effect(
            f"step:{name}",
            str(name),
            lambda key: self._perform(key, function),
            lambda outcome: "value" in outcome,
        )
        if "error" in outcome:
            raise StepError(f"step {name!r} failed: {outcome['error']}")
        return json.loads(outcome["value"])

    async def _perform(self, key: str, function: Callable[[], Any]) -> dict[str, Any]:
        if self._turn.destructive and not await self._turn.first_sending(key):
            return {"error": EFFECT_UNKNOWN}
        try:
            with branches.setting(branches.in_step, True):
                is_async = inspect.iscoroutinefunction(function)
                value = function() if is_async else await asyncio.to_thread(_call, function)
                if inspect.isawaitable(value):
                    value = await value
        except (Exception, SystemExit) as error:
            return {"error": f"{type(error).__name__}: {error}\n{users_traceback(error)}"}
        try:
            return {"value": json.dumps(value)}
        except (TypeError, ValueError, RecursionError) as error:
            return {"error": f"it ran, but its result cannot be kept for replay: {error}"}


def _call(function: Callable[[], Any]) -> Any:
    try:
        return function()
    except StopIteration as error:  # a future cannot carry it, and would never finish
        raise RuntimeError("the function raised StopIteration") from error


def users_traceback(error: BaseException) -> str:
    """From the first frame that is not Patchbay's."""
    first = error.__traceback__
    while first and first.tb_frame.f_globals.get("__name__", "").startswith("routesapp."):
        first = first.tb_next
    return "".join(traceback.format_exception(type(error), error, first))
