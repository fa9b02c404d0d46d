"""What is known of a remote task, put together from events or from snapshots."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from a2a.types import Artifact, Message, Part, Role, StreamResponse, Task, TaskState, TaskStatus
from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Struct

from routesapp.agents import wire
from routesapp.agents.a2a import adk
from routesapp.agents.a2a.answers import Remarks, Text, are_chunks
from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError
from routesapp.runtime.spent import Spent

_INPUT, _AUTH = TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED
_COMPLETED = TaskState.TASK_STATE_COMPLETED
_QUESTIONS = {
    _INPUT: "The agent needs more input.",
    _AUTH: "The agent needs authorisation to go on.",
}
_FAILURES = {
    TaskState.TASK_STATE_FAILED: "the task failed",
    TaskState.TASK_STATE_REJECTED: "the agent rejected the task",
    TaskState.TASK_STATE_CANCELED: "the task was cancelled at the agent",
}


class Progress:
    def __init__(self, earlier: dict[str, Any]) -> None:
        """`earlier` is the outcome that asked the question now being answered, or else empty."""
        self.task_id: str = earlier.get("task", "")
        self._context_id: str = earlier.get("context", "")
        self._asked_for = _AUTH if earlier.get("auth") else _INPUT
        self._answered: list[str] | None = earlier.get("asking")
        # The task's usage at its last question. Format 1 journals have only the total.
        self._counted = Spent.load(earlier.get("soFar") or {"tokens": earlier.get("total")})
        self._status = TaskStatus()
        self._artifacts: dict[str, Text] = {}
        self._remarks = Remarks()
        self._polled = False  # so some of its remarks may have been missed
        self._reasoned = False
        self._size = 0
        self._verdict: str | None = None
        self._usage = self._counted

    @property
    def at_old_question(self) -> bool:
        """A task can go on showing a question for a while after it was given the answer."""
        return self._answered is not None

    @property
    def settled(self) -> bool:
        """The task has ended, or waits for us."""
        ends = (*_QUESTIONS, _COMPLETED, *_FAILURES)
        return not self.at_old_question and self._status.state in ends

    @property
    def completed(self) -> bool:
        return self._status.state == _COMPLETED

    @property
    def needs_history(self) -> bool:
        """It completed with no answer, so one may have gone by in a status that was not seen."""
        return self.completed and self._polled and not self._result().strip()

    def take(self, event: StreamResponse) -> None:
        match event.WhichOneof("payload"):
            case "task":
                self.take_task(event.task)
            case "message":
                self._context_id = event.message.context_id or self._context_id
                self._artifacts.clear()
                self._polled = False
                self._take_status(TaskStatus(state=_COMPLETED, message=event.message))
            case "status_update":
                update = event.status_update
                self._identify(update.task_id, update.context_id, update.metadata)
                self._polled = False
                self._take_status(update.status)
            case "artifact_update":
                piece = event.artifact_update
                self._identify(piece.task_id, piece.context_id, piece.metadata)
                self._take_artifact(piece.artifact, append=piece.append, chunks=piece.append)

    def take_task(self, task: Task) -> None:
        self._identify(task.id, task.context_id, task.metadata)
        self._artifacts, self._size, self._polled = {}, 0, True
        for artifact in task.artifacts:
            self._take_artifact(artifact, append=True, chunks=are_chunks(artifact.parts))
        if not self._is_old_question(task.status):
            self._take_status(task.status)

    def take_history(self, task: Task) -> None:
        """Read what the agent has said since our last message."""
        said = list(takewhile(lambda m: m.role != Role.ROLE_USER, reversed(task.history)))
        if said:
            self._remarks = Remarks()
        for message in reversed(said):
            self._note_parts(message.parts)
            self._remarks.add(message)

    def await_reply(self) -> None:
        """The question that the task now shows is about to be answered."""
        if self._status.state == self._asked_for:
            self._answered = _mark(self._status)

    def outcome(self) -> dict[str, Any]:
        """A settled task as JSON data, or its failure as an error."""
        status, spent = self._status, self._usage.beyond(self._counted)
        if status.state in _FAILURES:
            words = wire.excerpt(str(Text(status.message.parts)))
            failure = AgentError(f"{_FAILURES[status.state]}: {words}".removesuffix(": "))
            failure.spent = spent
            raise failure
        said: dict[str, Any] = {"context": self._context_id, **spent.dump()}
        if self.completed:
            return said | {"text": wire.within_limit(self._answer()), "verdict": self._verdict}
        calls = adk.open_calls(status.message)
        return said | {
            "text": wire.within_limit(self._work()),
            "pending": wire.within_limit(_question(status)),
            "auth": status.state == _AUTH,
            "calls": [{"id": call.get("id"), "name": call["name"]} for call in calls],
            "task": self.task_id,
            "asking": _mark(status),
            "soFar": self._usage.dump(),
        }

    def _work(self) -> str:
        return "\n\n".join(filter(None, map(str, self._artifacts.values())))

    def _result(self) -> str:
        work = self._work()
        return work if work.strip() else str(Text(self._status.message.parts))

    def _answer(self) -> str:
        if (result := self._result()).strip():
            return result
        if self._reasoned and not str(self._remarks):
            raise AgentError("the task completed with reasoning, and no answer")
        return str(self._remarks)

    def _is_old_question(self, status: TaskStatus) -> bool:
        if self._answered is None or status.state != self._asked_for:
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
        self._note_parts(status.message.parts)
        if status.state == TaskState.TASK_STATE_WORKING:
            self._remarks.add(status.message)

    def _take_artifact(self, artifact: Artifact, *, append: bool, chunks: bool) -> None:
        self._note_parts(artifact.parts)
        text = self._artifacts.get(artifact.artifact_id) or Text()
        self._size -= text.size
        self._artifacts[artifact.artifact_id] = text = text if append else Text()
        text.add(artifact.parts, chunks=chunks)
        self._size += text.size
        if self._size > MAX_ANSWER_BYTES:
            raise AgentError(wire.TOO_LONG)

    def _note_parts(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if adk.is_thought(part):
                self._reasoned = True
            elif part.HasField("data") and not adk.is_tool_traffic(part):
                self._note(MessageToDict(part.data))

    def _note(self, data: Any) -> None:
        """A2A has no field for a verdict or tokens, so they are read as an `http` agent's are."""
        match data:
            case {"verdict": str(verdict)}:
                self._verdict = verdict
        match data:
            case {"usage": usage} if reported := Spent.reported(usage):
                self._usage = max(reported, self._usage, key=lambda spent: spent.total_tokens)


def still_asks(task: Task, said: dict[str, Any]) -> bool:
    """Whether a task still waits for the authorisation that it asked for in the outcome `said`."""
    worded = bool(task.status.message.parts)
    return task.status.state == _AUTH and (not worded or _question(task.status) == said["pending"])


def _question(status: TaskStatus) -> str:
    message: Message = status.message
    lines = [str(Text(message.parts)), *map(adk.question_in, adk.open_calls(message))]
    return "\n".join(filter(None, lines)) or _QUESTIONS[status.state]


def _mark(status: TaskStatus) -> list[str]:
    """What tells one question from the next."""
    return [status.timestamp.ToJsonString(), status.message.message_id]
