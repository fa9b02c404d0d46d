"""One connection to an MCP server: what it offers, what it gives back, and how it fails."""

import asyncio
import json
from pathlib import Path

import pytest
from mcp import types

from routesapp.agents.llm import mcp, results
from routesapp.agents.protocol import AgentError, Transient
from routesapp.config.agents.llm import McpServer

ADD = "add", {"a": 1, "b": 2}
NO_SESSION = '{"jsonrpc": "2.0", "error": {"code": -32000, "message": "No valid session ID"}}'


@pytest.fixture
async def connect(tools):
    made = []

    def connect(**keys):
        made.append(mcp.ToolServer(McpServer(url=f"{tools.url}/mcp", **keys), Path(), 30))
        return made[-1]

    yield connect
    for server in made:
        await server.close()


@pytest.mark.parametrize(
    ("texts", "data", "told"),
    [
        (["Found 1 row."], {"rows": ["é"]}, 'Found 1 row.\n{"rows": ["é"]}'),
        (["Done."], {"result": 7}, 'Done.\n{"result": 7}'),
        (['{\n "a": 1\n}'], {"a": 1}, '{\n "a": 1\n}'),
        (["1", "2"], {"result": [1, 2]}, "1\n2"),
        (["text"], {"content": "text"}, "text"),
        ([], {"a": 1}, '{"a": 1}'),
    ],
)
def test_structured_content_is_told_once(texts, data, told):
    content = [types.TextContent(type="text", text=text) for text in texts]
    assert results.as_text(types.CallToolResult(content=content, structured_content=data)) == told


async def test_a_misspelt_tool_is_named(connect):
    with pytest.raises(AgentError, match=r'tools names "ad", but .* offers: add, broken'):
        await connect(tools=["ad"]).tools()


async def test_a_tool_that_runs_only_as_a_task_is_hidden(connect, tools):
    schema = {"type": "object"}
    listed = [
        {"name": need, "inputSchema": schema, "execution": {"taskSupport": need}}
        for need in ("required", "optional")
    ]
    tools.fail(400)  # as a server from before server/discover does
    server = connect()
    await server.call(*ADD)
    number = json.loads(tools.bodies[-1])["id"] + 1
    answer = json.dumps({"jsonrpc": "2.0", "id": number, "result": {"tools": listed}})
    tools.fail(200, answer, {"Content-Type": "application/json"})
    assert [tool["name"] for tool in await server.tools()] == ["optional"]


async def test_calls_on_a_session_refused_with_400_are_made_again_once(connect, tools):
    tools.fail(500)  # as an older server may, at server/discover
    server = connect()
    assert await server.call(*ADD) == "3"
    for _ in range(3):
        tools.fail(400, NO_SESSION, {"Content-Type": "application/json"})
    assert await asyncio.gather(*(server.call(*ADD) for _ in range(3))) == ["3"] * 3
    assert len(tools.heard) == 4


async def test_a_servers_500_may_pass(connect, tools):
    server = connect()
    await server.tools()
    tools.fail(500, "Oops")
    with pytest.raises(Transient, match="HTTP 500: Oops"):
        await server.call(*ADD)
    assert await server.call(*ADD) == "3"


@pytest.mark.parametrize("streamed", [False, True])
async def test_a_result_too_large_to_read_is_told(connect, tools, monkeypatch, streamed):
    monkeypatch.setattr(mcp, "LARGEST_MESSAGE", 1_000_000)
    if streamed:
        tools.fail(400)  # with a session, results come as events
    server = connect()
    assert await server.call("flood", {}) == "The result is over 1 MB. Ask for less."
    assert await server.call(*ADD) == "3"
