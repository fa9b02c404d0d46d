"""Follows an ACP agent through one prompt: its messages, tool calls, usage and permissions."""

import asyncio
from typing import Any

from acp import schema

from routesapp.agents import wire
from routesapp.agents.programs.acp.tools import ToolCall, Update
from routesapp.agents.programs.acp.usage import Meter
from routesapp.agents.protocol import MAX_ANSWER_BYTES, Attempt
from routesapp.config.agents.acp import AcpAgentSpec

LATE_INPUT = 0.5  # seconds; opencode can ask for permission just before it says what for
MOST_OPEN = 100  # tool calls whose input is remembered, and permission requests at one time

_MARKS = {"pending": "[ ]", "in_progress": "[>]", "completed": "[x]"}


class Listener:
    def __init__(self, spec: AcpAgentSpec, attempt: Attempt, meter: Meter) -> None:
        # Set when the prompt must be cut short: to the name of a limit, or to {"failure": why}.
        self.must_stop: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
        self.stopped_at_a_refusal = False  # a tool was refused, and it has said nothing since
        self.meter = meter
        self._spec, self._attempt = spec, attempt
        self._message = bytearray()
        self._message_id: str | None = None
        self._message_is_over = False
        self._tools: dict[int, ToolCall] = {}  # the latest
        self._asking = asyncio.Lock()
        self._waiting = 0

    @property
    def last_message(self) -> str:
        return self._message.decode().strip()

    def update(self, update: Any) -> None:
        match update:
            case schema.AgentMessageChunk(content=schema.TextContentBlock(text=text)) if text:
                self._say(text, update.message_id)
            case schema.ToolCallStart() | schema.ToolCallProgress():
                self._learn(update)
            case schema.AgentPlanUpdate(entries=entries):
                steps = (f"{_MARKS[entry.status]} {entry.content}" for entry in entries)
                self._attempt.report("plan", "\n".join(["plan:", *steps]))
        if limit := self.meter.hear(update):
            self._stop(limit=limit)

    def _say(self, text: str, message_id: str | None) -> None:
        """A message ends at a tool call, or where the agent gives the next one another id."""
        self._message_is_over |= bool(message_id and self._message_id not in (None, message_id))
        self._message_id = message_id or self._message_id
        if self._message_is_over and text.strip():
            self._message, self._message_is_over = bytearray(), False
        self.stopped_at_a_refusal &= not text.strip()
        if len(self._message) > MAX_ANSWER_BYTES:
            return
        self._message += text.encode(errors="replace")
        if len(self._message) > MAX_ANSWER_BYTES:
            self._stop(failure=wire.TOO_LONG)

    def _learn(self, update: Update) -> ToolCall:
        if (key := hash(update.tool_call_id)) not in self._tools:  # an id can be of any length
            self._begin_tool(key)
        tool = self._tools[key]
        tool.learn(update)
        self._attempt.report(f"tool {key}", str(tool))
        return tool

    def _begin_tool(self, key: int) -> None:
        self._message_is_over = True
        self._tools[key] = ToolCall()
        if len(self._tools) > MOST_OPEN:
            del self._tools[next(iter(self._tools))]
        if limit := self._attempt.use_tool():
            self._stop(limit=limit)

    def _stop(self, **why: str) -> None:
        if not self.must_stop.done():
            self.must_stop.set_result(why)

    async def permit(self, update: schema.ToolCallUpdate, *, once: bool) -> bool:
        """Whether this one call may go ahead. People are asked one question at a time.

        `once` says that the agent offers to take a permission for this call alone.
        """
        tool = self._learn(update.model_copy(update={"status": "pending"}))
        if self._waiting >= MOST_OPEN:
            self._stop(failure=f"it asked for more than {MOST_OPEN} permissions at once")
        if self.must_stop.done():
            return False
        if not once:
            why: str | None = "it would take only a lasting permission"
        else:
            why = None if tool.kind in self._spec.allow else await self._objection(tool)
        if why:
            self.stopped_at_a_refusal = True
            self._attempt.report(
                f"refusal {hash(update.tool_call_id)}", f"refused: {tool.title[:200]}: {why}"
            )
        return why is None

    async def _objection(self, tool: ToolCall) -> str | None:
        """Ask a person, and say why the tool may not run, if it may not."""
        self._waiting += 1
        try:
            if not tool.is_described:
                await asyncio.sleep(LATE_INPUT)
            question, exactly = tool.question(self._spec.name), tool.exactly()
            async with self._asking:
                answer = await self._attempt.ask(question, exactly)
        finally:
            self._waiting -= 1
        if answer.expired:
            return "nobody approved it in time"
        return None if answer.approved else f"{answer.by} rejected it. {answer.text}".strip()
