"""What a model is reminded of: its latest turns, each kept whole, as JSON data."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    TextPart,
    UserPromptPart,
)

from routesapp.agents.llm.prompts import untrusted

MAX_TURNS = 20
MAX_CHARACTERS = 100_000
_LARGEST_TURN = MAX_CHARACTERS // 2
_EXCERPT = 10_000

Source = list[str] | None  # the ids of an execution and of its turn; format 1 kept none


def dump(messages: Sequence[ModelMessage]) -> list[Any]:
    data: list[Any] = ModelMessagesTypeAdapter.dump_python(list(messages), mode="json")
    return data


def load(data: list[Any]) -> list[ModelMessage]:
    return ModelMessagesTypeAdapter.validate_python(data)


def opening(prompt: str) -> ModelRequest:
    return ModelRequest([UserPromptPart(untrusted(prompt))])


def closing(answer: str) -> ModelResponse:
    return ModelResponse([TextPart(answer or "(no answer)")])  # providers refuse an empty message


def recall(memory: Any) -> list[ModelMessage]:
    return load([message for turn in _turns(memory) for message in turn])


def sources(memory: Any) -> list[Source]:
    """Where each remembered turn was taken, oldest first."""
    return list((memory or {}).get("sources") or [None] * len(_turns(memory)))


def remember(
    memory: Any, prompt: str, steps: Sequence[ModelMessage], answer: str, source: Source = None
) -> Any:
    """The memory with one more turn. A large one loses its tool calls and the ends of its texts."""
    turn = dump([opening(prompt), *steps, closing(answer)])
    if _size(turn) > _LARGEST_TURN:
        turn = dump([opening(_cut(prompt)), closing(_cut(answer))])
    turns = [*_turns(memory), turn][-MAX_TURNS:]
    size = sum(map(_size, turns))
    while size > MAX_CHARACTERS and len(turns) > 1:
        size -= _size(turns.pop(0))
    return {"turns": turns, "sources": [*sources(memory), source][-len(turns) :]}


def _turns(memory: Any) -> list[list[Any]]:
    return list((memory or {}).get("turns", []))


def _size(turn: list[Any]) -> int:
    return len(json.dumps(turn, ensure_ascii=False))


def _cut(text: str) -> str:
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]} [cut]"
