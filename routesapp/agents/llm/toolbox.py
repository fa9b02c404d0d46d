"""An agent's MCP servers, and the names under which a model is offered their tools."""

import asyncio
import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from routesapp.agents.llm import prompts
from routesapp.agents.protocol import AgentError, Attempt
from routesapp.config.agents.llm import LlmAgentSpec, McpServer

Listing = dict[str, dict[str, Any]]  # MCP tools, by the name that the model knows
_LONGEST_NAME = 64


class Toolbox:
    def __init__(self, spec: LlmAgentSpec, workspace: Path) -> None:
        self.spec = spec
        self.built_in = [prompts.ask_human()] if spec.ask_human else []
        self.built_in += [prompts.task(spec.team)] if spec.team else []
        self._servers = []
        if spec.mcp:
            from routesapp.agents.llm.mcp import ToolServer  # slow, so only for those who use it

            self._servers = [
                ToolServer(server, workspace, spec.timeout) for server in dict.fromkeys(spec.mcp)
            ]

    async def listing(self) -> Listing:
        found = await asyncio.gather(*(server.tools() for server in self._servers))
        listed = self.named(tool for tools in found for tool in tools)
        self.check_approvals(listed)
        return listed

    def named(self, tools: Iterable[dict[str, Any]]) -> Listing:
        """The tools by the names that a model is offered. Raises AgentError if two clash."""
        listed: Listing = {}
        taken = {prompts.GIVE_VERDICT, *(tool.name for tool in self.built_in)}
        for tool in tools:
            name = _as_providers_demand(full_name(tool))
            if name in listed or name in taken:
                raise AgentError(
                    f'two of this agent\'s tools are named "{name}"; give an MCP server a '
                    '"prefix", or list the "tools" that you want from it'
                )
            listed[name] = tool
        return listed

    def check_approvals(self, listed: Listing) -> None:
        """A misspelt name in approveTools would let the tool that was meant run unapproved."""
        built_in = [tool.name for tool in self.built_in]
        names = {name for offered, tool in listed.items() for name in names_of(offered, tool)}
        if unknown := [name for name in self.spec.approve_tools if name not in {*names, *built_in}]:
            known = ", ".join(sorted([*map(full_name, listed.values()), *built_in])) or "none"
            raise AgentError(f'approveTools names "{unknown[0]}", but the tools are: {known}')

    async def call(self, tool: dict[str, Any], arguments: Any, attempt: Attempt) -> dict[str, Any]:
        for server in self._servers:
            if server.id == tool["server"] and server.offers(tool["name"]):
                return {"text": prompts.shortened(await server.call(tool["name"], arguments))}
        raise AgentError(f'the MCP server of "{tool["name"]}" is no longer in this agent')

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers))


def server_id(spec: McpServer) -> str:
    """The journal names a server by this, so that editing the list redirects no waiting call."""
    where = [spec.url, spec.command, spec.args, *([spec.prefix] if spec.prefix else [])]
    return hashlib.sha256(json.dumps(where).encode()).hexdigest()[:12]


def full_name(tool: dict[str, Any]) -> str:
    """The server's name for a tool, after the server's prefix if it has one."""
    prefix = tool.get("prefix") or ""
    joint = "_" if prefix[-1:].isalnum() else ""
    return f"{prefix}{joint}{tool['name']}"


def names_of(offered: str, tool: dict[str, Any]) -> set[str]:
    """Each name by which approveTools can guard a tool, so that adding a prefix lifts no guard."""
    return {offered, full_name(tool), tool["name"]}


def _as_providers_demand(name: str) -> str:
    plain = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    if len(plain) <= _LONGEST_NAME:
        return plain
    digest = hashlib.sha256(plain.encode()).hexdigest()[:8]  # long names often differ at the end
    return f"{plain[: _LONGEST_NAME - 9]}_{digest}"
