"""What stands in for the world in a trial: a past turn's tools, their results, and its history."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from routesapp.agents import wire
from routesapp.agents.llm import history, prompts
from routesapp.agents.llm.toolbox import Listing, Toolbox, server_id
from routesapp.agents.llm.tools import Outcome, Tools
from routesapp.agents.protocol import Call
from routesapp.config.agents.llm import LlmAgentSpec, McpServer
from routesapp.reports.transcripts.past_turns import PastExchange, PastTurn

UNAVAILABLE = "This tool is unavailable. Go on without it."

Marks = dict[str, None]  # in order: each way in which a case differs from what would really happen
Tool = dict[str, Any]


class RecordedTools(Tools):
    """Calls no tool, agent or person. A call that the past turn made gets the result it got."""

    def __init__(self, box: Toolbox, call: Call, past: PastTurn, marks: Marks) -> None:
        super().__init__(box, call, box.named(_offered(box.spec, [*past.tools.values()], marks)))
        if not marks:  # otherwise approveTools may name a tool that only the server knows
            box.check_approvals(self._listed)
        self._marks = marks
        self._results: dict[str, list[str]] = defaultdict(list)
        for made in past.calls:
            if made.result is not None:
                self._results[_identity(past.tools, made.name, made.arguments)].append(made.result)

    async def _serve(
        self, call: ToolCallPart, arguments: dict[str, Any], guarded: Sequence[str]
    ) -> Outcome:
        """Equal calls get their results in order, and any further one gets the last again."""
        if results := self._results[_identity(self._listed, call.tool_name, arguments)]:
            return Outcome(results.pop(0) if len(results) > 1 else results[0])
        self._marks[f"{call.tool_name} was unavailable: the past run made no such call"] = None
        return Outcome(UNAVAILABLE)


def _identity(listing: Listing, offered_as: str, arguments: Any) -> str:
    """By the server's own name for the tool, which a change of `prefix` leaves alone."""
    tool = listing.get(offered_as, {"name": offered_as})
    return json.dumps([tool.get("server"), tool["name"], arguments], sort_keys=True)


def _offered(spec: LlmAgentSpec, recorded: list[Tool], marks: Marks) -> Iterator[Tool]:
    """The past turn's tools, under the changed file's servers, prefixes and lists of tools."""
    unclaimed = [tool for tool in recorded if not any(_is_of(tool, s) for s in spec.mcp)]
    for server in dict.fromkeys(spec.mcp):
        own = [tool for tool in recorded if _is_of(tool, server)]
        where = wire.host_of(server.url) if server.url else server.command
        if not own and unclaimed:
            marks[f"the MCP server {where} was given the tools of the one that it replaces"] = None
            own, unclaimed = unclaimed, []
        if not own or {*(server.tools or ())} - {tool["name"] for tool in own}:
            marks[f"tools of {where} were not offered: the past run did not list them"] = None
        wanted = [tool for tool in own if server.tools is None or tool["name"] in server.tools]
        yield from (tool | {"prefix": server.prefix} for tool in wanted)


def _is_of(tool: Tool, server: McpServer) -> bool:
    as_it_was = server.model_copy(update={"prefix": tool.get("prefix")})
    return bool(tool["server"] == server_id(as_it_was))


def memory_of(past: PastTurn, spec: LlmAgentSpec, marks: Marks) -> Any:
    """What the agent remembered then. Without `conversation`, only this execution's turns."""
    expected = (spec.conversation and past.subject) or not past.turn.endswith("#1")
    if expected and (past.history is None or None in past.history):
        marks["some of the conversation's history is missing"] = None
    memory = None
    for turn in past.history or ():
        if turn and (spec.conversation or turn.execution_id == past.execution_id):
            prompt = wire.sendable(turn.input)
            prompt = prompts.spoken_by(turn.speaker, prompt) if turn.speaker else prompt
            steps = [message for exchange in turn.exchanges for message in _messages(exchange)]
            memory = history.remember(memory, prompt, steps, turn.answer)
    return memory


def _messages(exchange: PastExchange) -> list[ModelMessage]:
    [reply] = history.load(exchange.reply)
    if exchange.reminder:
        said = reply if getattr(reply, "text", None) else history.closing("")
        return [said, ModelRequest([UserPromptPart(exchange.reminder)])]
    results = [
        ToolReturnPart(call.name, wire.sendable(call.result or ""), call.id)
        for call in exchange.calls
    ]
    return [reply, ModelRequest(results)]
