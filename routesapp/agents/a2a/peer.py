"""The A2A requests that Patchbay makes, in whichever version the agent turns out to speak."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any, TypeVar

import a2a.compat.v0_3.jsonrpc_transport  # else a first call imports these, on the event loop
import a2a.compat.v0_3.rest_transport  # noqa: F401
from a2a.client import Client, ClientCallContext, ClientConfig, ClientFactory
from a2a.types import (
    AgentCard,
    CancelTaskRequest,
    GetTaskRequest,
    SendMessageRequest,
    StreamResponse,
    Task,
)

from routesapp.agents import transport, wire
from routesapp.agents.a2a.card import BINDINGS, find_card, in_version, version_of
from routesapp.agents.a2a.failures import OtherVersion, explain
from routesapp.agents.a2a.payload import UnsealingClient
from routesapp.agents.protocol import MAX_ANSWER_BYTES, Unreachable

MAX_ECHO_BYTES = 30_000_000  # a task may quote the prompt and the payload back, in its history

T = TypeVar("T")


class Peer:
    """One remote agent. Every method raises only AgentError."""

    def __init__(
        self,
        url: str,
        credentials: Callable[[], dict[str, str]],
        timeout: float,
        card: AgentCard | None = None,
    ) -> None:
        self.version = ""  # the one last spoken, since a card may misstate it
        self._url = url
        self._timeout = timeout
        self._http = transport.client(
            credentials, most_bytes=MAX_ANSWER_BYTES + MAX_ECHO_BYTES, kind=UnsealingClient
        )
        self._card = card
        self._finding: asyncio.Task[AgentCard] | None = None

    async def read_card(self) -> AgentCard:
        """Fetch the card afresh. Calls that start together share one reading."""
        if self._finding is None or self._finding.done():
            finding = asyncio.wait_for(find_card(self._http, self._url), self._timeout)
            self._finding = asyncio.create_task(finding)
        with self._explained():
            try:
                self._card = await asyncio.shield(self._finding)
            except TimeoutError:
                raise Unreachable(f"{wire.host_of(self._url)} does not send its card") from None
        return self._card

    async def send(self, request: SendMessageRequest, key: str) -> AsyncGenerator[StreamResponse]:
        """Send a message under an idempotency key, and give each event that answers it."""
        context = ClientCallContext(service_parameters={"Idempotency-Key": key})

        async def start(client: Client) -> tuple[Any, StreamResponse | None]:
            events = client.send_message(request, context=context)
            return events, await anext(events, None)

        events, first = await self._in_either_version(start)
        with self._explained():
            async with aclosing(events):
                if first is not None:
                    yield first
                async for event in events:
                    yield event

    async def task(self, task_id: str, *, history: bool = False) -> Task:
        request = GetTaskRequest(id=task_id, history_length=None if history else 0)
        return await self._in_either_version(lambda client: client.get_task(request))

    async def cancel(self, task_id: str) -> None:
        request = CancelTaskRequest(id=task_id)
        await self._in_either_version(lambda client: client.cancel_task(request))

    async def close(self) -> None:
        if self._finding:
            self._finding.cancel()
        await self._http.aclose()

    async def _in_either_version(self, ask: Callable[[Client], Awaitable[T]]) -> T:
        """An agent that refuses a request's version has done nothing, so the other can be tried."""
        card = self._card or await self.read_card()
        first = self.version or version_of(card)
        try:
            return await self._in_version(card, first, ask)
        except OtherVersion as refusal:
            other = "0.3" if first == "1.0" else "1.0"
            try:
                return await self._in_version(card, other, ask)
            except OtherVersion:
                self.version = first
                raise OtherVersion(
                    f"the agent speaks another version of A2A: it refused {first} ({refusal}), "
                    f"and then {other}"
                ) from None

    async def _in_version(
        self, card: AgentCard, version: str, ask: Callable[[Client], Awaitable[T]]
    ) -> T:
        config = ClientConfig(
            httpx_client=self._http,
            supported_protocol_bindings=BINDINGS,
            polling=not card.capabilities.streaming,  # so that the task's id comes at once
        )
        self.version = version
        with self._explained():
            return await ask(ClientFactory(config).create(in_version(card, version)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            failure = explain(error)
            if isinstance(failure, Unreachable) or failure.http_status in (404, 405):
                self._card, self.version = None, ""  # it may come back changed
            raise failure from None
