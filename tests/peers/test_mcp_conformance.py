"""/mcp against the server scenarios of @modelcontextprotocol/conformance."""

import json
import re
import subprocess

import aiohttp
import pytest
from aiohttp import web

from tests.support.loopback import LoopThread, free_port

APPLY = [
    "server-initialize",
    "ping",
    "tools-list",
    "tools-call-simple-text",
    "tools-call-error",
    "dns-rebinding-protection",
]
# The rest, by the start of their names.
DO_NOT_APPLY = {
    "only tools are offered": ("resources-", "prompts-", "completion-", "logging-"),
    "an answer is text": tuple(
        f"tools-call-{kind}" for kind in ("image", "audio", "embedded-resource", "mixed-content")
    ),
    "there is no session or stream to send anything else on": (
        *("tools-call-with-", "tools-call-sampling", "tools-call-elicitation"),
        *("elicitation-", "server-sse-"),
    ),
    "every skill takes the same arguments": ("json-schema-",),
}
RECIPE = """
async def run(ctx):
    if ctx.request.skill == "test_error_handling":
        raise ValueError("as the scenario asks")
    return "Some text."
"""


@pytest.fixture(scope="module")
def conformance(peers, tmp_path_factory):
    programs, folder = peers / "mcp-conformance/node_modules/.bin", tmp_path_factory.mktemp("run")

    def run(*arguments):
        command = [peers / "node/bin/node", programs / "conformance", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=50)

    return run


@pytest.fixture(scope="module")
def url(module_server):
    """A relay to /mcp. The scenarios send no key, and call fixed names with no arguments."""
    skills = [
        {"name": f"test_{name}", "expose": True} for name in ("simple_text", "error_handling")
    ]
    module_server.recipe("quinn", RECIPE, skills=skills)
    module_server.start()
    key = module_server.command("keys", "create", "suite", "--role", "caller").stdout.strip()

    async def relay(request):
        body = await request.read()
        if body and (call := json.loads(body)).get("method") == "tools/call":
            call["params"] |= {"name": f"quinn__{call['params']['name']}"}
            call["params"] |= {"arguments": {"content": ""}}
            body = json.dumps(call).encode()
        headers = {k: v for k, v in request.headers.items() if k.lower() != "content-length"}
        options = {"data": body, "headers": headers | {"X-API-Key": key}}
        async with aiohttp.request(request.method, f"{module_server.url}/mcp", **options) as got:
            kind = got.content_type
            return web.Response(status=got.status, body=await got.read(), content_type=kind)

    async def listen():
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()

    app, thread, port = web.Application(), LoopThread(), free_port()
    app.router.add_route("*", "/mcp", relay)
    runner = web.AppRunner(app)
    thread.run(listen())
    yield f"http://127.0.0.1:{port}/mcp"
    thread.run(runner.cleanup())
    thread.close()


@pytest.mark.parametrize("scenario", APPLY)
def test_a_scenario_that_applies_passes(conformance, url, scenario):
    done = conformance("server", "--url", url, "--scenario", scenario)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"Passed: ([1-9]\d*)/\1, 0 failed, 0 warnings", done.stdout), done.stdout


def test_every_other_scenario_has_a_reason_not_to_apply(conformance):
    listed = re.findall(r"- (\S+)", conformance("list").stdout.partition("Client scenarios")[0])
    excused = tuple(start for starts in DO_NOT_APPLY.values() for start in starts)
    assert [name for name in listed if not name.startswith(excused)] == APPLY
