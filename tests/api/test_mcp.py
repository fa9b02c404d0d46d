"""Exposed skills: at /mcp through the SDK's own client, and through `POST /api/executions`."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from tests.support.server import KEY
from tests.support.waiting import until

RECIPE = """
async def run(ctx):
    if ctx.request.content == "fail":
        raise ValueError("as asked")
    if ctx.request.content == "sleep":
        await ctx.sleep(600)
    return f"{ctx.request.skill} {ctx.request.content} {ctx.request.subject}"
"""
SKILLS = [
    {"name": "echo", "description": "Says it back.", "expose": True},
    {"name": "deploy", "destructive": True, "expose": True},
    {"name": "once", "expose": True},
    "private",
]
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture(scope="module")
def served(module_server):
    module_server.constants["routesapp.api.mcp.tools.PATIENCE"] = 3.0
    module_server.recipe("quinn", RECIPE, skills=SKILLS)
    module_server.policy(cooldowns={"once": 600})
    module_server.start()
    module_server.keys = {
        name: module_server.command("keys", "create", name, "--role", role).stdout.strip()
        for name, role in (("ide", "caller"), ("other", "caller"), ("reader", "viewer"))
    }
    yield module_server
    assert "Traceback" not in module_server.log


@asynccontextmanager
async def connected(server, name="ide", **options):
    headers = {"Authorization": f"Bearer {server.keys[name]}"}
    async with httpx2.AsyncClient(headers=headers, timeout=30) as http:
        transport = streamable_http_client(f"{server.url}/mcp", http_client=http)
        async with Client(transport, **options) as client:
            yield client


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_client_lists_and_calls_the_exposed_skills(served, mode):
    async with connected(served, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == ["quinn__echo", "quinn__deploy", "quinn__once", "get_result"]
        assert tools["quinn__echo"].description == "Says it back."
        assert tools["quinn__echo"].input_schema["required"] == ["content"]
        said = await client.call_tool("quinn__echo", {"content": "hé\n", "subject": "s"})
        assert (said.is_error, said.content[0].text) == (False, "echo hé\n s")
        with pytest.raises(MCPError, match="no tool 'quinn__private'"):
            await client.call_tool("quinn__private", {"content": "hi"})
    execution = served.get(f"/api/executions/{said.structured_content['executionId']}")
    assert served.get(f"/api/events/{execution['eventId']}")["publisher"] == "key:ide"


async def test_what_goes_wrong_is_an_error_that_says_why(served):
    async with connected(served) as client:
        await client.call_tool("quinn__once", {"content": "hi", "subject": "s"})
        for tool, arguments, why in [
            ("quinn__once", {"content": "hi", "subject": "s"}, "dropped (cooldown)"),
            ("quinn__echo", {"content": "fail"}, "ValueError: as asked"),
            ("quinn__echo", {"contents": "hi"}, 'did you mean "content"'),
            ("quinn__echo", {"content": 3}, "content"),
            ("get_result", {"executionId": "nothing"}, "no execution with that id"),
        ]:
            said = await client.call_tool(tool, arguments)
            assert said.is_error and why in said.content[0].text


async def test_a_call_that_waits_for_a_person_is_fetched_later_by_its_caller_alone(served):
    async with connected(served) as client, connected(served, "other") as other:
        said = await client.call_tool("quinn__deploy", {"content": "v2"})
        facts, id_ = said.structured_content, said.structured_content["executionId"]
        assert (said.is_error, facts["status"]) == (False, "pending")
        assert id_ in said.content[0].text and "destructive skill deploy" in said.content[0].text
        [asked] = served.get(f"/api/executions/{id_}")["pending"]
        answer = f"/api/executions/{id_}/answer", {"pendingId": asked["id"], "approved": True}
        assert served.request("POST", *answer, key=served.keys["ide"]).status == 403
        served.post(*answer)
        assert (await other.call_tool("get_result", {"executionId": id_})).is_error
        fetched = await client.call_tool("get_result", {"executionId": id_})
        assert fetched.content[0].text == "deploy v2 None"


async def test_a_long_call_gives_its_id_and_what_it_waits_for(served):
    async with connected(served) as client:
        said = await client.call_tool("quinn__echo", {"content": "sleep"})
    assert not said.is_error and "It sleeps until" in said.content[0].text
    assert [wait["kind"] for wait in said.structured_content["waitsFor"]] == ["time"]


def test_it_needs_a_key_that_may_call_and_no_foreign_origin(served):
    def status(key, body=PING, **headers):
        accept = {"Accept": "application/json, text/event-stream"}
        return served.request("POST", "/mcp", body, accept | headers, key).status

    key = served.keys["ide"]
    assert [status(each) for each in (None, "wrong", served.keys["reader"])] == [401, 401, 403]
    assert [status(key), status(KEY), status(key, Origin=served.url)] == [200] * 3
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "http://["):
        assert status(key, Origin=origin) == 403
    assert status(key, Origin="http://other.example", Host="other.example") == 403
    assert [status(key, body) for body in (b"{", b"[" * 100_000, b"\xff")] == [400] * 3
    assert [served.request("GET", "/mcp", key=each).status for each in (key, None)] == [405, 401]


def test_a_caller_starts_only_exposed_skills_and_reads_only_its_own(served):
    def call(method, path, body=None, name="other"):
        return served.request(method, f"/api/executions{path}", body, key=served.keys[name])

    body = {"skill": "echo", "payload": {"content": "hi"}, "subject": "s"}
    done = call("POST", "?wait=30", body)
    assert (done.status, done.json["text"], done.json["subject"]) == (200, "echo hi s", "s")
    for refused in ({"skill": "private"}, {"skill": "Echo"}, {"skill": "echo", "agent": "x"}):
        assert call("POST", "?wait=30", refused).status == 403
    for wait in ("soon", "-1", "301", "nan", ""):
        assert "wait" in call("POST", f"?wait={wait}", body).json
    served.post("/api/executions", body)
    assert [row["id"] for row in call("GET", "").json["results"]] == [done.json["id"]]
    assert call("GET", "/count").json["count"] == 1
    own = f"/{done.json['id']}"
    assert [call("GET", own, name=name).status for name in served.keys] == [404, 200, 200]
    unfinished = call("POST", "?wait=0.2", {"skill": "deploy"})
    assert (unfinished.status, unfinished.json["finishedAt"]) == (202, None)


def test_waiting_requests_hold_no_thread_or_turn_and_are_answered_at_a_stop(server):
    server.recipe("quinn", RECIPE, skills=SKILLS)
    server.constants["routesapp.server.bodies.BEING_HANDLED"] = 150_000  # room for one at a time
    server.start()
    threads = Path(f"/proc/{server.process.pid}/task")
    request = {"skill": "deploy", "payload": "x" * 100_000}
    with ThreadPoolExecutor(24) as pool:
        path = "/api/executions?wait=50"
        waiting = [pool.submit(server.request, "POST", path, request) for _ in range(24)]
        first, *_ = server.expect(24, status="pending")
        until(lambda: len(list(threads.iterdir())) < 24)
        server.post(f"/api/executions/{first['id']}/interrupt")
        [ended] = until(lambda: [each.result() for each in waiting if each.done()])
        assert (ended.status, ended.json["status"]) == (200, "interrupted")
        server.stop(signal.SIGTERM)
    assert sorted(each.result().status for each in waiting) == [200] + [202] * 23
