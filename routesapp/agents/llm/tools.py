"""The tools that a model is offered, and what happens when it calls one."""

import asyncio
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_ai.messages import ToolCallPart
from pydantic_ai.tools import ToolDefinition

from routesapp.agents.llm import prompts
from routesapp.agents.protocol import AgentError, Attempt, Call, in_words
from routesapp.config.agents.llm import LlmAgentSpec
from routesapp.runtime import Result, VerbError
from routesapp.runtime.values import NewApproval

Listing = dict[str, dict[str, Any]]  # MCP tools, by the name that the model knows


class Toolbox:
    """An agent's tool servers."""

    def __init__(self, spec: LlmAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self.built_in = [prompts.ask_human()] if spec.ask_human else []
        self.built_in += [prompts.task(spec.team)] if spec.team else []
        self._servers = {}
        if spec.mcp:
            from routesapp.agents.llm.mcp import ToolServer  # slow, so only for those who use it

            servers = [ToolServer(server, workspace, spec.timeout) for server in spec.mcp]
            self._servers = {server.id: server for server in servers}

    async def listing(self) -> Listing:
        listed: Listing = {}
        taken = {prompts.GIVE_VERDICT, *(tool.name for tool in self.built_in)}
        for tools in await asyncio.gather(*(server.tools() for server in self._servers.values())):
            for tool in tools:
                name = re.sub(r"[^A-Za-z0-9_-]", "_", tool["name"])[:64]  # as providers demand
                if name in listed or name in taken:
                    raise AgentError(f'two of this agent\'s tools are named "{name}"')
                listed[name] = tool
        self.check_approvals(listed)
        return listed

    def check_approvals(self, listed: Listing) -> None:
        """A misspelt name would let the tool that was meant run unapproved."""
        names = [tool["name"] for tool in listed.values()] + [tool.name for tool in self.built_in]
        if unknown := [name for name in self.spec.approve_tools if name not in names]:
            known = ", ".join(sorted(names)) or "none"
            raise AgentError(f'approveTools names "{unknown[0]}", but the tools are: {known}')

    async def call(self, tool: dict[str, Any], arguments: Any, attempt: Attempt) -> dict[str, Any]:
        if (server := self._servers.get(tool["server"])) is None:
            raise AgentError(f'the MCP server of "{tool["name"]}" is no longer in this agent')
        return {"text": await server.call(tool["name"], arguments)}

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers.values()))


class Tools:
    """The tools of one turn."""

    def __init__(self, box: Toolbox, call: Call, listed: Listing) -> None:
        self._box = box
        self._call = call
        self._turn = call.turn
        self._listed = listed
        self.definitions = box.built_in + [
            ToolDefinition(
                name=name, description=tool["about"], parameters_json_schema=tool["schema"]
            )
            for name, tool in listed.items()
        ]

    @classmethod
    async def open(cls, box: Toolbox, call: Call) -> "Tools":
        async def list_tools(attempt: Attempt) -> dict[str, Any]:
            return {"tools": list((await box.listing()).items())}  # pairs keep their order

        if not box.spec.mcp:
            box.check_approvals({})
            return cls(box, call, {})
        said = await call.outbound("tools", None, list_tools, effect="none")
        return cls(box, call, dict(said["tools"]))

    async def use(self, wish: ToolCallPart, guarded: Sequence[str]) -> str:
        """What to tell the model. Its own mistakes are answers too, so that it can correct them."""
        self._turn.use_tool()
        names = [definition.name for definition in self.definitions]
        if wish.tool_name not in names:
            return f"There is no such tool. There are: {', '.join(names) or 'none'}."
        try:
            arguments = wish.args_as_dict(raise_if_invalid=True)
        except (ValueError, AssertionError):
            return "The arguments must be one JSON object."
        tool = self._listed.get(wish.tool_name)
        name = tool["name"] if tool else wish.tool_name
        if name in guarded and (refusal := await self._refusal(name, arguments)):
            return refusal
        if tool is None:
            return await self._built_in(name, arguments)
        said = await self._call.outbound(
            f"tool:{name}",
            [wish.tool_call_id, json.dumps(arguments, sort_keys=True)],
            partial(self._box.call, tool, arguments),
            effect="destructive" if name in guarded else "skill",
        )
        return str(said["text"])

    async def _refusal(self, name: str, arguments: dict[str, Any]) -> str | None:
        agent, shown = self._turn.handle.agent, json.dumps(arguments, ensure_ascii=False, indent=2)
        prompt = f"May {agent} call the tool {name} with these arguments?\n{shown}"
        answer = await self._turn.ask(NewApproval("tool", prompt, agent, self._turn.skill, shown))
        if answer.approved:
            return None
        return f"The tool did not run, as it needs a person's approval. {in_words(answer)}"

    async def _built_in(self, name: str, arguments: dict[str, Any]) -> str:
        match name, arguments:
            case prompts.ASK_HUMAN, {"question": str(question)} if question.strip():
                return in_words(await self._turn.suspend(question))
            case prompts.TASK, {"agent": str(agent), "prompt": str(prompt)}:
                if agent not in self._box.spec.team:
                    return f"That is not one of your team: {', '.join(self._box.spec.team)}."
                try:
                    return _report(await self._delegate(agent, prompt))
                except VerbError as error:
                    return f"The task could not be done: {error}"
        return "An argument is missing, or is not text."

    async def _delegate(self, agent: str, prompt: str) -> Result:
        runtime = self._turn.runtime
        child = runtime.spawn(runtime.root, agent)
        runtime.wake(child, prompt)
        result = await runtime.wait(child)
        while result.pending:
            answer = await self._turn.suspend(result.pending.prompt)
            runtime.resume(replace(answer, id=result.pending.id))
            result = await runtime.wait(child)
        await runtime.close(child)
        return result


def _report(result: Result) -> str:
    if result.status != "done":
        return f"The task ended as {result.limit or result.status}. {result.text}".strip()
    return f"{result.text}\n\nVerdict: {result.verdict}" if result.verdict else result.text
