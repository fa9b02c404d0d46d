"""A connection to one MCP server, opened when first needed and again after it is lost."""

import asyncio
import hashlib
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from routesapp.agents import transport, wire
from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError, Transient, Unreachable
from routesapp.config.agents.llm import McpServer

_FAILING = {401, 403, 408, 429, 502, 503, 504}  # any other status is part of MCP's own dialogue


class ToolServer:
    def __init__(self, spec: McpServer, workspace: Path, timeout: float) -> None:
        self._spec = spec
        self._workspace = workspace
        self._timeout = timeout
        # The journal names a server by this, so that editing the list redirects no waiting call.
        where = json.dumps([spec.url, spec.command, spec.args])
        self.id = hashlib.sha256(where.encode()).hexdigest()[:12]
        self.name = f"the MCP server {wire.host_of(spec.url) if spec.url else spec.command}"
        self._opened: asyncio.Future[Client] | None = None
        self._holders: dict[asyncio.Future[Client], asyncio.Task[None]] = {}

    async def tools(self) -> list[dict[str, Any]]:
        tools: list[types.Tool] = []
        async with self._client() as client:
            page = await client.list_tools()
            tools += page.tools
            while page.next_cursor:
                page = await client.list_tools(cursor=page.next_cursor)
                tools += page.tools
        return [
            {"name": t.name, "about": t.description, "schema": t.input_schema, "server": self.id}
            for t in tools
        ]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        """What the model is told. A tool's own failure is an answer; the server's is an error."""
        async with self._client() as client:
            try:
                result = await client.call_tool(name, arguments)
            except MCPError as error:
                if isinstance(error, ConnectionClosedError | SessionNotFoundError):
                    raise
                return f"The tool failed: {wire.excerpt(error.message)}"
        text = wire.within_limit(_text(result))
        return f"The tool failed: {text}" if result.is_error else text

    async def close(self) -> None:
        if holders := [holder for holder in self._holders.values() if holder.cancel()]:
            await asyncio.wait(holders)

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[Client]:
        if self._opened is None or self._opened not in self._holders:
            self._opened = asyncio.get_running_loop().create_future()
            self._holders[self._opened] = asyncio.create_task(self._hold(self._opened))
        opened = self._opened
        client = await asyncio.shield(opened)
        try:
            yield client
        except Exception as error:
            # Servers have many ways to say that a session is gone, so any of MCP's errors ends it.
            if isinstance(error, MCPError) and not transport.cause_of(error):
                self._drop(opened)
            raise self._explain(error) from None

    def _drop(self, opened: asyncio.Future[Client]) -> None:
        if self._opened is opened:
            self._opened = None
            if holder := self._holders.get(opened):
                holder.cancel()

    async def _hold(self, opened: asyncio.Future[Client]) -> None:
        """The library wants a connection opened and closed by one task, so each has its own."""
        try:
            async with (
                asyncio.timeout(self._timeout) as starting,
                Client(self._streams(), cache=None, validate_tool_results=False) as client,
            ):
                starting.reschedule(None)
                opened.set_result(client)
                await asyncio.Future()
        except Exception as error:
            if not opened.done():
                opened.set_exception(self._explain_start(error))
        finally:
            opened.cancel()
            del self._holders[opened]

    def _streams(self) -> AbstractAsyncContextManager[Any]:
        spec = self._spec
        if spec.command is None:
            return self._over_http(spec.url or "")
        if unset := [name for name in spec.env if name not in os.environ]:
            raise AgentError(f"the environment variable {unset[0]} is not set")
        program = StdioServerParameters(
            command=spec.command,
            args=list(spec.args),
            env={name: os.environ[name] for name in spec.env},
            cwd=self._workspace,
        )
        return stdio_client(program, errlog=sys.__stderr__ or sys.stderr)

    @asynccontextmanager
    async def _over_http(self, url: str) -> AsyncIterator[Any]:
        credentials = partial(wire.auth_headers, self._spec.auth)
        async with (
            transport.client(credentials, fails=_FAILING.__contains__) as http,
            streamable_http_client(
                url,
                http_client=http,
                max_sse_event_size=2 * MAX_ANSWER_BYTES,  # so that our own limit speaks first
                keep_open_on_network_error=True,
            ) as streams,
        ):
            yield streams

    def _explain(self, error: BaseException) -> AgentError:
        if failure := transport.cause_of(error):
            failure.args = (f"{self.name}: {failure}",)
            return failure
        if isinstance(error, SessionNotFoundError):  # it has restarted, and did nothing
            return Unreachable(f"{self.name} has forgotten its session")
        if isinstance(error, ConnectionClosedError):
            return Transient(f"{self.name} ended before it answered")
        return AgentError(f"{self.name} failed: {wire.excerpt(str(error))}")

    def _explain_start(self, error: BaseException) -> AgentError:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if transport.cause_of(error):
            return self._explain(error)
        if isinstance(error, TimeoutError):
            return Transient(f"{self.name} did not start in {self._timeout:g} s")
        if isinstance(error, OSError):
            return AgentError(f"{self.name} cannot be started: {error.strerror}")
        if isinstance(error, ConnectionClosedError) and self._spec.command:
            return AgentError(f"{self.name} exited as it started; its own words are in the log")
        return self._explain(error)


def _text(result: types.CallToolResult) -> str:
    if not result.content and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(map(_block, result.content))


def _block(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(uri=uri):
            return str(uri)
    return f"[{block.type}, which cannot be shown]"
