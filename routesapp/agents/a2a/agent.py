"""Starts a remote task, follows it to its end, and never starts it twice."""

import asyncio
import uuid
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import a2a.compat.v0_3.jsonrpc_transport  # else a first call imports these, on the event loop
import a2a.compat.v0_3.rest_transport  # noqa: F401
from a2a.client import Client, ClientCallContext, ClientConfig, ClientFactory
from a2a.types import (
    AgentCard,
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
)
from a2a.utils.errors import InternalError, TaskNotCancelableError, TaskNotFoundError

from routesapp.agents import transport, wire
from routesapp.agents.a2a.card import BINDINGS, find_card, skills_of
from routesapp.agents.a2a.payload import UnsealingClient, sealed
from routesapp.agents.a2a.progress import Progress
from routesapp.agents.protocol import (
    MAX_ANSWER_BYTES,
    AgentError,
    Attempt,
    Call,
    Findings,
    Transient,
    Unreachable,
    in_words,
)
from routesapp.config.agents.a2a import A2aAgentSpec
from routesapp.runtime import Answer, Request, Result
from routesapp.runtime.entries import digest_of

FIRST_POLL, SLOWEST_POLL = 0.05, 2.0
MAX_ECHO_BYTES = 30_000_000  # a task may quote the prompt and the payload back, in its history


class A2aAgent:
    def __init__(self, spec: A2aAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self._http = transport.client(
            partial(wire.auth_headers, spec.auth),
            most_bytes=MAX_ANSWER_BYTES + MAX_ECHO_BYTES,
            kind=UnsealingClient,
        )
        self._card: AgentCard | None = None
        self._finding: asyncio.Task[AgentCard] | None = None

    async def run(self, call: Call) -> Result:
        request, handle = call.request, call.turn.handle
        compose = partial(_opening, request, (handle.memory or {}).get("contextId"))
        asked: Any = [request.skill, request.content]
        said: dict[str, Any] = {}
        while True:
            exchange = partial(self._exchange, compose, asked, said)
            said = await call.outbound("call", asked, exchange)
            handle.memory, handle.partial = {"contextId": said["context"]}, said["text"]
            if "pending" not in said:
                return Result(text=said["text"], verdict=said["verdict"])
            answer = await call.turn.suspend(said["pending"])
            call.turn.again()
            compose = partial(_continuation, request, said, answer)
            asked = {"question": said["pending"], "answer": in_words(answer), "task": said["task"]}

    async def probe(self, *, thorough: bool) -> Findings:
        with self._explained():
            return Findings(["Its card was read."], skills=skills_of(await self._read_card()))

    async def abandon(self, saved: Any) -> None:
        with self._explained(), suppress(TaskNotCancelableError, TaskNotFoundError):
            await (await self._client()).cancel_task(CancelTaskRequest(id=saved["task"]))

    async def close(self) -> None:
        if self._finding:
            self._finding.cancel()
        await self._http.aclose()

    async def _exchange(
        self, compose: Callable[[], Message], asked: Any, earlier: dict[str, Any], attempt: Attempt
    ) -> dict[str, Any]:
        attempt = _tied_to(digest_of(asked), attempt)
        progress = Progress(earlier)
        progress.task_id = attempt.saved or progress.task_id
        with self._explained():
            client = await self._client()
            if await _still_to_send(client, progress, attempt):
                await _send(client, _request(compose, attempt), progress, attempt)
            await _poll(client, progress)
            return progress.outcome()

    async def _client(self) -> Client:
        card = self._card or await self._read_card()
        config = ClientConfig(
            httpx_client=self._http,
            supported_protocol_bindings=BINDINGS,
            polling=not card.capabilities.streaming,  # so that the task's id comes at once
        )
        return ClientFactory(config).create(card)

    async def _read_card(self) -> AgentCard:
        """Calls that start together share one reading."""
        if self._finding is None or self._finding.done():
            finding = asyncio.wait_for(find_card(self._http, self.spec.url), self.spec.timeout)
            self._finding = asyncio.create_task(finding)
        try:
            self._card = await asyncio.shield(self._finding)
        except TimeoutError:
            raise Unreachable(f"{wire.host_of(self.spec.url)} does not send its card") from None
        return self._card

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            failure = transport.cause_of(error) or _protocol_failure(error)
            if isinstance(failure, Unreachable) or failure.http_status in (404, 405):
                self._card = None  # it may come back at another path, or with another version
            raise failure from None


def _tied_to(asked: str, attempt: Attempt) -> Attempt:
    """Saves a task's id with what it was asked, so that its answer goes to no other question."""
    saved = attempt.saved
    if saved and saved["asked"] != asked:
        raise AgentError(
            "the task that is under way was started with another prompt; the recipe was changed, "
            "or it reads the time or chance outside ctx.step"
        )
    return Attempt(
        attempt.key,
        saved and saved["task"],
        lambda task: attempt.save({"task": task, "asked": asked}),
    )


def _protocol_failure(error: Exception) -> AgentError:
    if isinstance(error, TaskNotFoundError):
        return AgentError("the agent no longer knows the task, which is not started a second time")
    why = f"{type(error).__name__}: {wire.excerpt(str(error))}"
    if isinstance(error, InternalError):
        return Transient(f"the agent failed: {why}")
    return AgentError(f"the A2A call failed: {why}")


def _opening(request: Request, context_id: str | None) -> Message:
    prompt = request.content or request.skill  # servers refuse an empty text
    parts = [Part(text=wire.sendable(prompt))]
    if request.payload is not None:
        parts.append(sealed(request.payload))
    return Message(parts=parts, context_id=context_id, metadata=_metadata(request))


def _continuation(request: Request, said: dict[str, Any], answer: Answer) -> Message:
    return Message(
        parts=[Part(text=wire.sendable(in_words(answer)))],
        task_id=said["task"],
        context_id=said["context"],
        metadata=_metadata(request) | {"approved": answer.approved},
    )


def _metadata(request: Request) -> dict[str, Any]:
    return {
        "skill": request.skill,
        "executionId": request.execution_id,
        "correlationId": request.correlation_id,
        "topic": request.topic,
        "subject": request.subject,
    }


def _message_id(attempt: Attempt) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, attempt.key))


def _request(compose: Callable[[], Message], attempt: Attempt) -> SendMessageRequest:
    message = compose()
    message.role, message.message_id = Role.ROLE_USER, _message_id(attempt)
    request = SendMessageRequest(message=message, metadata=message.metadata)
    request.configuration.history_length = 0
    return request


async def _still_to_send(client: Client, progress: Progress, attempt: Attempt) -> bool:
    """Whether the agent has yet to get this call's message. Where there is a task, it knows."""
    if not progress.task_id:
        return True
    task = await client.get_task(GetTaskRequest(id=progress.task_id))
    progress.take_task(task)
    if attempt.saved is None:  # this call has sent nothing, so whatever is asked is unanswered
        progress.await_reply()
        await attempt.save(progress.task_id)
    heard = any(message.message_id == _message_id(attempt) for message in task.history)
    return progress.at_old_question and not heard


async def _send(
    client: Client, request: SendMessageRequest, progress: Progress, attempt: Attempt
) -> None:
    saved, heard = progress.task_id, False
    context = ClientCallContext(service_parameters={"Idempotency-Key": attempt.key})
    events: Any = client.send_message(request, context=context)
    try:
        async with aclosing(events):
            async for event in events:
                progress.take(event)
                heard = True
                if progress.task_id != saved:
                    await attempt.save(saved := progress.task_id)
                if progress.settled:
                    return
    except Exception as error:  # a proxy may cut a quiet stream; the task goes on, so ask after it
        if not (heard and isinstance(transport.cause_of(error), Transient)):
            raise
    if not progress.task_id:
        raise Transient("the agent ended its stream with neither a task nor a message")


async def _poll(client: Client, progress: Progress) -> None:
    pause = FIRST_POLL
    while not progress.settled:
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, SLOWEST_POLL)
        request = GetTaskRequest(id=progress.task_id, history_length=0)
        progress.take_task(await client.get_task(request))
