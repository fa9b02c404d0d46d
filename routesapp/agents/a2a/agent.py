"""Starts a remote task, puts its questions to a person, and gives its answer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from a2a.types import Message

from routesapp.agents import wire
from routesapp.agents.a2a import messages
from routesapp.agents.a2a.authorisation import await_authorisation
from routesapp.agents.a2a.card import skills_of
from routesapp.agents.a2a.checks import check_endpoint
from routesapp.agents.a2a.exchange import Exchange
from routesapp.agents.a2a.failures import TaskGone, TaskOver
from routesapp.agents.a2a.peer import Peer
from routesapp.agents.protocol import Attempt, Call, Findings, in_words
from routesapp.config.agents.a2a import A2aAgentSpec
from routesapp.runtime import Result

Compose = Callable[[], Message] | None


class A2aAgent:
    def __init__(self, spec: A2aAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self._peer = Peer(spec.url, partial(wire.auth_headers, spec.auth), spec.timeout)

    async def run(self, call: Call) -> Result:
        request, handle = call.request, call.turn.handle
        context_id = (handle.memory or {}).get("contextId")
        compose: Compose = partial(
            messages.opening, request, context_id, with_payload=self.spec.send_payload
        )
        asked: Any = [request.skill, request.content]
        said: dict[str, Any] = {}
        while True:
            exchange = partial(self._exchange, compose, asked, said)
            said = await call.outbound(
                "call", asked, exchange, effect="skill" if compose else "none"
            )
            handle.memory, handle.partial = {"contextId": said["context"]}, said["text"]
            if "pending" not in said:
                return Result(text=said["text"], verdict=said["verdict"])
            if said.get("auth"):
                answer = await await_authorisation(call, self._peer, said)
            else:
                answer = await call.turn.suspend(said["pending"])
            words = None if answer is None else in_words(answer)
            asked = {"question": said["pending"], "answer": words, "task": said["task"]}
            if answer is not None:
                call.turn.again()
                compose = partial(messages.continuation, request, said, answer)
            else:  # the task went on by itself, and has only to be followed
                compose, said = None, said | {"asking": None}

    async def probe(self, *, thorough: bool) -> Findings:
        card = await self._peer.read_card()
        if thorough:
            return await check_endpoint(self.spec, self._peer, card)
        return Findings(["Its card was read."], skills=skills_of(card))

    async def abandon(self, saved: Any) -> None:
        with suppress(TaskOver, TaskGone):
            await self._peer.cancel(saved["task"])

    async def close(self) -> None:
        await self._peer.close()

    async def _exchange(
        self, compose: Compose, asked: Any, earlier: dict[str, Any], attempt: Attempt
    ) -> dict[str, Any]:
        return await Exchange(self._peer, asked, earlier, attempt).run(compose)
