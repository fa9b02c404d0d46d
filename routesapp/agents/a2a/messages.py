"""The messages that an agent is sent."""

import uuid
from typing import Any

from a2a.types import Message, Part, Role, SendMessageRequest

from routesapp.agents import wire
from routesapp.agents.a2a import adk
from routesapp.agents.a2a.payload import sealed
from routesapp.agents.protocol import in_words
from routesapp.runtime import Answer, Request


def opening(request: Request, context_id: str | None, *, with_payload: bool) -> Message:
    prompt = request.content or request.skill  # servers refuse an empty text
    parts = [Part(text=wire.sendable(prompt))]
    if with_payload and request.payload is not None:
        parts.append(sealed(request.payload))
    return Message(parts=parts, context_id=context_id, metadata=_metadata(request))


def continuation(request: Request, said: dict[str, Any], answer: Answer) -> Message:
    """A person's answer to the question that the agent has `said`."""
    results = adk.results_for(said.get("calls", []), answer)
    return Message(
        parts=results or [Part(text=wire.sendable(in_words(answer)))],
        task_id=said["task"],
        context_id=said["context"],
        metadata=_metadata(request) | {"approved": answer.approved},
    )


def message_id(key: str) -> str:
    """The same on every attempt with this idempotency key."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, key))


def request_for(message: Message, key: str) -> SendMessageRequest:
    message.role, message.message_id = Role.ROLE_USER, message_id(key)
    request = SendMessageRequest(message=message, metadata=message.metadata)
    request.configuration.history_length = 0
    return request


def _metadata(request: Request) -> dict[str, Any]:
    return {
        "skill": request.skill,
        "executionId": request.execution_id,
        "correlationId": request.correlation_id,
        "topic": request.topic,
        "subject": request.subject,
    }
