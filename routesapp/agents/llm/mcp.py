"""A connection to one MCP server, opened when first needed and again after it is lost."""

import asyncio
import json
import os
import re
import sys
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import httpx2
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from routesapp.agents import propagation, transport, wire
from routesapp.agents.llm import results
from routesapp.agents.llm.toolbox import server_id
from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.config.agents.llm import McpServer

LARGEST_MESSAGE = 32_000_000  # bytes read from a server; a model is shown far less of a result
_FAILING = {401, 403, 408, 429, 502, 503, 504}  # any other status may be part of MCP's own dialogue

T = TypeVar("T")


class ToolServer:
    def __init__(self, spec: McpServer, workspace: Path, timeout: float) -> None:
        self._spec = spec
        self._workspace = workspace
        self._timeout = timeout
        self.id = server_id(spec)
        self.name = f"the MCP server {wire.host_of(spec.url) if spec.url else spec.command}"
        self._opened: asyncio.Future[Client] | None = None  # the connection that new calls use
        self._holders: dict[asyncio.Future[Client], asyncio.Task[None]] = {}
        self._users: Counter[asyncio.Future[Client]] = Counter()

    def offers(self, name: str) -> bool:
        return self._spec.tools is None or name in self._spec.tools

    async def tools(self) -> list[dict[str, Any]]:
        """Those that the agent's file asks for, as the journal keeps them."""
        tools = {t.name: t for t in await self._ask(_all_tools) if _can_be_called(t)}
        if unknown := [name for name in self._spec.tools or () if name not in tools]:
            known = ", ".join(sorted(tools)) or "none"
            raise AgentError(f'tools names "{unknown[0]}", but {self.name} offers: {known}')
        common = {"server": self.id, "prefix": self._spec.prefix}
        return [
            {"name": name, "about": t.description or t.title, "schema": t.input_schema, **common}
            for name, t in tools.items()
            if self.offers(name)
        ]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        """What the model is told. A tool's own failure is an answer; the server's is an error."""

        async def call_tool(client: Client) -> str:
            try:
                return results.as_text(await client.call_tool(name, arguments, meta=_trace()))
            except MCPError as error:
                if str(transport.cause_of(error)).startswith("the answer is over"):
                    return f"The result is over {LARGEST_MESSAGE // 10**6} MB. Ask for less."
                if isinstance(error, ConnectionClosedError | SessionNotFoundError):
                    raise
                return f"The tool failed: {wire.excerpt(error.message)}"

        return await self._ask(call_tool)

    async def close(self) -> None:
        if holders := [holder for holder in self._holders.values() if holder.cancel()]:
            await asyncio.wait(holders)

    async def _ask(self, request: Callable[[Client], Awaitable[T]]) -> T:
        """A server that has forgotten our session did nothing, so it is asked again at once."""
        try:
            with suppress(SessionNotFoundError):
                return await self._ask_once(request)
            return await self._ask_once(request)
        except AgentError:
            raise
        except Exception as error:
            raise self._explain(error) from None

    async def _ask_once(self, request: Callable[[Client], Awaitable[T]]) -> T:
        if self._opened is None or self._opened not in self._holders:
            self._opened = asyncio.get_running_loop().create_future()
            self._holders[self._opened] = asyncio.create_task(self._hold(self._opened))
        opened = self._opened
        self._users[opened] += 1
        try:
            return await request(await asyncio.shield(opened))
        except MCPError as error:
            # Servers have many ways to say that a session is gone, so any of MCP's errors ends it.
            if not transport.cause_of(error) and self._opened is opened:
                self._opened = None
                if not isinstance(error, SessionNotFoundError):  # each other call hears that itself
                    self._hang_up(opened)
            raise
        finally:
            self._users -= Counter([opened])
            if self._opened is not opened and not self._users[opened]:
                self._hang_up(opened)

    def _hang_up(self, opened: asyncio.Future[Client]) -> None:
        if (holder := self._holders.get(opened)) and not holder.cancelling():
            holder.cancel()

    async def _hold(self, opened: asyncio.Future[Client]) -> None:
        """The library wants a connection opened and closed by one task, so each has its own."""
        propagation.headers.set(propagation.NO_HEADERS)  # it outlasts the call that opened it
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
        http = transport.client(
            credentials, most_bytes=LARGEST_MESSAGE, fails=_FAILING.__contains__
        )
        http.event_hooks = {"response": [_read_status]}
        async with (
            http,
            streamable_http_client(
                url,
                http_client=http,
                max_sse_event_size=2 * LARGEST_MESSAGE,  # so that our own limit speaks first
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


async def _read_status(response: httpx2.Response) -> None:
    """Correct how the library would take two statuses, before it sees them."""
    request, status = response.request, response.status_code
    if request.method != "POST" or (status != 400 and status < 500):
        return
    await response.aread()
    said = response.text[:2000]
    forgotten = status == 400 and re.search("session|not initialized", said, re.IGNORECASE)
    if forgotten and "Mcp-Session-Id" in request.headers:
        response.status_code = 404  # as the specification has it; many servers send 400
    elif status >= 500 and json.loads(request.content).get("method") != "server/discover":
        # An older server may stumble over that one method, and is then greeted the older way.
        failure = wire.agent_failure(status, said, response.headers)
        raise httpx2.TransportError(str(failure)) from failure


def _trace() -> Any:
    """MCP carries a trace's headers in a request's `_meta`, so that a program gets them too."""
    return dict(propagation.headers.get()) or None


async def _all_tools(client: Client) -> list[types.Tool]:
    page = await client.list_tools(meta=_trace())
    tools, cursors = list(page.tools), set()
    while page.next_cursor and page.next_cursor not in cursors:
        cursors.add(page.next_cursor)
        page = await client.list_tools(cursor=page.next_cursor, meta=_trace())
        tools += page.tools
    return tools


def _can_be_called(tool: types.Tool) -> bool:
    """Not a tool that runs only as an MCP task, or that is only for the server's own widget."""
    match tool.meta:
        case {"ui": {"visibility": list(audience)}} if "model" not in audience:
            return False
    return not (tool.execution and tool.execution.task_support == "required")
