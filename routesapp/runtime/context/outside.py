"""The verbs that read and act outside the execution: on the bus, and through a source."""

import json
from datetime import datetime
from typing import Any

from routesapp import topics
from routesapp.runtime import events
from routesapp.runtime.api_calls import ApiCall
from routesapp.runtime.context.base import Verbs
from routesapp.runtime.events import Span, Wanted
from routesapp.runtime.values import (
    Event,
    StepError,
    VerbError,
)

MAX_PAYLOAD_BYTES = 5_000_000


class Outside(Verbs):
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
                found = await self._host.read_events(wanted, span, limit)
            except VerbError as error:
                return {"refusal": str(error)}
            return {"events": [*map(events.as_data, found)]}

        # The times are not part of what a replay checks, as a recipe may work them out from today.
        asked = {"pattern": pattern, "subject": subject, "since": span.since, "until": span.until}
        found = await self._turn.effect(f"events:{pattern}", subject, read, about={"input": asked})
        if "refusal" in found:
            raise VerbError(found["refusal"])
        return [events.from_data(data) for data in found["events"]]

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
        event_id: str | None = await self._turn.effect(
            f"emit:{topic}",
            subject,
            lambda key: self._host.emit(key, topic, json.loads(text), subject),
            bool,
            detail=text,
        )
        return event_id or self._end_at("maxEmits")

    async def send(self, source: str, to: str, text: str) -> str:
        """Queue a message for a Slack channel or thread, or a GitHub `owner/repo#number`.

        Gives the address of its thread, which a later `send` takes as `to`.
        """
        if self._journal.halted:
            return to
        if not all(isinstance(part, str) for part in (source, to, text)):
            raise VerbError("send(source, to, text) takes three texts")
        self._turn.act(f"send through {source}")
        self._use("emits")

        async def queue(key: str) -> dict[str, str] | str:
            try:
                return {"thread": await self._host.send(key, source, to, text)}
            except VerbError as error:
                return str(error)

        queued = await self._turn.effect(
            "send", [source, to], queue, lambda queued: not isinstance(queued, str), detail=text
        )
        if isinstance(queued, str):
            raise VerbError(queued)
        return (queued and queued["thread"]) or to  # a version 1 journal holds None

    async def api(
        self, source: str, method: str, path: str, json: Any = None, *, accept: str | None = None
    ) -> Any:
        """Call a GitHub or Slack source's own API, and give the JSON or the text.

        A refusal raises StepError, whose `status` is the HTTP status.
        """
        if self._journal.halted:
            return None
        call = ApiCall.checked(source, method, path, json, accept)
        self._turn.act(f"call the API of {source}")
        self._use("emits")
        outcome = await self._turn.effect(
            f"api:{call.method}:/{call.path.partition('?')[0]}",
            [source, call.path, accept],
            lambda key: self._call_api(key, call),
            lambda outcome: "value" in outcome,
            detail=call.json,
            about={"input": call._asdict()},
        )
        return _answer(call, outcome)

    async def _call_api(self, key: str, call: ApiCall) -> dict[str, Any]:
        try:
            # As text, so that a recipe which changes the answer does not change the journal.
            return {"value": json.dumps(await self._host.call_api(self._turn, key, call))}
        except StepError as error:
            return {"error": str(error), "status": error.status}
        except VerbError as error:
            return {"refusal": str(error)}


def _answer(call: ApiCall, outcome: dict[str, Any]) -> Any:
    if "refusal" in outcome:
        raise VerbError(outcome["refusal"])
    if "error" in outcome:
        why = f"{call!s:.200} through {call.source} failed: {outcome['error']}"
        raise StepError(why, outcome["status"])
    return json.loads(outcome["value"])
