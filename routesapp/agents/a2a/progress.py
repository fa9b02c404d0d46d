"""What is known of a remote task, put together from events or from snapshots."""

import json
from collections.abc import Iterable
from typing import Any

from a2a.types import Artifact, Message, Part, StreamResponse, Task, TaskState, TaskStatus
from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Struct

from routesapp.agents import wire
from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError

_ASKING = TaskState.TASK_STATE_INPUT_REQUIRED
_COMPLETED = TaskState.TASK_STATE_COMPLETED
_FAILURES = {
    TaskState.TASK_STATE_FAILED: "the task failed",
    TaskState.TASK_STATE_REJECTED: "the agent rejected the task",
    TaskState.TASK_STATE_CANCELED: "the task was cancelled at the agent",
    TaskState.TASK_STATE_AUTH_REQUIRED: "the agent needs authorisation to go on",
}


class Progress:
    def __init__(self, earlier: dict[str, Any]) -> None:
        """`earlier` is the outcome that asked the question now being answered, or else empty."""
        self.task_id: str = earlier.get("task", "")
        self._context_id: str = earlier.get("context", "")
        self._answered: list[str] | None = earlier.get("asking")
        self._counted: int = earlier.get("total", 0)
        self._status = TaskStatus()
        self._artifacts: dict[str, list[str]] = {}
        self._sizes: dict[str, int] = {}
        self._size = 0
        self._verdict: str | None = None
        self._tokens = self._counted

    @property
    def at_old_question(self) -> bool:
        """A task can go on showing a question for a while after it was given the answer."""
        return self._answered is not None

    @property
    def settled(self) -> bool:
        return not self.at_old_question and self._status.state in (_ASKING, _COMPLETED, *_FAILURES)

    def take(self, event: StreamResponse) -> None:
        match event.WhichOneof("payload"):
            case "task":
                self.take_task(event.task)
            case "message":
                self._context_id = event.message.context_id or self._context_id
                self._artifacts.clear()
                self._take_status(TaskStatus(state=_COMPLETED, message=event.message))
            case "status_update":
                update = event.status_update
                self._identify(update.task_id, update.context_id, update.metadata)
                self._take_status(update.status)
            case "artifact_update":
                piece = event.artifact_update
                self._identify(piece.task_id, piece.context_id, piece.metadata)
                self._take_artifact(piece.artifact, append=piece.append)

    def take_task(self, task: Task) -> None:
        self._identify(task.id, task.context_id, task.metadata)
        self._artifacts, self._sizes, self._size = {}, {}, 0
        for artifact in task.artifacts:
            self._take_artifact(artifact, append=True)
        if not self._is_old_question(task.status):
            self._take_status(task.status)

    def await_reply(self) -> None:
        """The question that the task now shows is about to be answered."""
        if self._status.state == _ASKING:
            self._answered = _mark(self._status)

    def outcome(self) -> dict[str, Any]:
        """A settled task as JSON data, or its failure as an error."""
        status, words = self._status, self._words(self._status.message)
        if status.state in _FAILURES:
            raise AgentError(f"{_FAILURES[status.state]}: {wire.excerpt(words)}".removesuffix(": "))
        work = "\n\n".join(filter(None, map("".join, self._artifacts.values())))
        said: dict[str, Any] = {"context": self._context_id, "tokens": self._tokens - self._counted}
        if status.state == _COMPLETED:
            return said | {"text": wire.within_limit(work or words), "verdict": self._verdict}
        return said | {
            "text": wire.within_limit(work),
            "pending": wire.within_limit(words) or "The agent needs more input.",
            "task": self.task_id,
            "asking": _mark(status),
            "total": self._tokens,
        }

    def _is_old_question(self, status: TaskStatus) -> bool:
        if self._answered is None or status.state != _ASKING:
            return False
        at, message_id = self._answered
        if status.message.message_id:
            return status.message.message_id == message_id
        return status.timestamp.ToJsonString() == at  # its message has moved to the history

    def _identify(self, task_id: str, context_id: str, metadata: Struct) -> None:
        self.task_id = task_id or self.task_id
        self._context_id = context_id or self._context_id
        self._note(MessageToDict(metadata))

    def _take_status(self, status: TaskStatus) -> None:
        self._status, self._answered = status, None
        self._note(MessageToDict(status.message.metadata))

    def _take_artifact(self, artifact: Artifact, *, append: bool) -> None:
        name = artifact.artifact_id
        if not append:
            self._artifacts[name] = []
            self._size -= self._sizes.pop(name, 0)
        pieces = self._artifacts.setdefault(name, [])
        for part, text in zip(artifact.parts, self._texts(artifact.parts), strict=True):
            # Text parts are the chunks of one text. Anything else gets a line of its own.
            pieces.append(f"\n{text}" if pieces and not part.HasField("text") else text)
            self._sizes[name] = self._sizes.get(name, 0) + len(text)
            self._size += len(text)
        if self._size > MAX_ANSWER_BYTES:
            raise AgentError(wire.TOO_LONG)

    def _words(self, message: Message) -> str:
        return "\n".join(self._texts(message.parts))

    def _texts(self, parts: Iterable[Part]) -> list[str]:
        return [self._text(part) for part in parts]

    def _text(self, part: Part) -> str:
        match part.WhichOneof("content"):
            case "data":
                self._note(data := MessageToDict(part.data))
                whole = json.loads(json.dumps(data), parse_float=_number)
                return json.dumps(whole, ensure_ascii=False, sort_keys=True)
            case "raw":
                return f"[file {part.filename or part.media_type}, {len(part.raw)} bytes]"
        return part.text or part.url

    def _note(self, data: Any) -> None:
        """A2A has no field for either, so they are read as an `http` agent would give them."""
        match data:
            case {"verdict": str(verdict)}:
                self._verdict = verdict
        match data:
            case {"usage": {"totalTokens": int(tokens) | float(tokens)}} if tokens < 10**12:
                self._tokens = max(self._tokens, int(tokens))


def _mark(status: TaskStatus) -> list[str]:
    return [status.timestamp.ToJsonString(), status.message.message_id]


def _number(text: str) -> int | float:
    """Protobuf has made a float of every number."""
    return int(text[:-2]) if text.endswith(".0") else float(text)
