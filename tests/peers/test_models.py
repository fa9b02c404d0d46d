"""llama.cpp's server with a tiny model, and the MCP project's own reference servers."""

import json
import os
import subprocess
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from routesapp.agents.llm.agent import LlmAgent
from routesapp.agents.protocol import AgentError
from routesapp.config.agents.llm import LlmAgentSpec
from tests.agents.standins.model_server import ModelServer, Reply, text_of
from tests.support.loopback import free_port
from tests.support.waiting import until

KEY = "llama-0123456789"


@contextmanager
def serving(command, url, **variables):
    """Runs a program until the block ends, which starts once `url` answers."""

    def ready():
        with suppress(OSError):
            try:
                return build_opener(ProxyHandler({})).open(url, timeout=5).close() is None
            except HTTPError as error:
                return error.code != 503

    with subprocess.Popen(command, env=os.environ | variables) as process:
        try:
            until(ready, timeout=90)
            yield
        finally:
            process.kill()


@pytest.fixture(scope="module")
def llama(peers):
    """The keys of an agent's file that point it at the server."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    options = f"--host 127.0.0.1 --port {port} -t 1 -c 512 -np 1 --alias smol --api-key {KEY}"
    command = [peers / "llama/bin/llama-server", "-m", peers / "smol/model.gguf", *options.split()]
    with pytest.MonkeyPatch.context() as patch, serving(command, f"{url}/health"):
        patch.setenv("LLAMA_KEY", KEY)
        yield {"model": "openai:smol", "baseUrl": f"{url}/v1", "apiKeyEnv": "LLAMA_KEY"}


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "anthropic"])
def test_llama_cpp_answers_in_each_api(bay, llama, provider):
    url = llama["baseUrl"].removesuffix("/v1" if provider == "anthropic" else "")
    keys = llama | {"model": f"{provider}:smol", "baseUrl": url}
    settings = {"temperature": 0, "maxTokens": 60, "extraBody": {"stop": ["."]}}
    bay.agent("ava", **keys, askHuman=False, settings=settings, retries=0)
    bay.route("r", "t", agent="ava")
    done = bay.run("t", {"content": "What is the capital of France?"})
    assert (done.status, bool(done.text), done.total_tokens > 50) == ("done", True, True), done.text


def test_llama_cpps_limits_are_told_apart(bay, llama):
    def run(words, **settings):
        settings["extraBody"] = {"ignore_eos": True}
        bay.agent("ava", **llama, askHuman=False, settings=settings, retries=0)
        return bay.run("t", {"content": "word " * words})

    bay.route("r", "t", agent="ava")
    assert run(1, maxTokens=3).reason == "maxOutputTokens"
    assert run(420).reason == "contextWindow"
    assert run(900).text.startswith('the request does not fit the context window of "smol"')


async def test_a_test_of_llama_cpp_tries_the_key(llama, peers, monkeypatch):
    agent = LlmAgent(LlmAgentSpec(name="ava", **llama | {"model": "openai:other"}), peers)
    found = await agent.probe(thorough=True)
    assert found.checked[0].endswith("runs smol, and answers to any name.")
    monkeypatch.setenv("LLAMA_KEY", "wrong-0123456789")
    with pytest.raises(AgentError, match="refused the key in LLAMA_KEY"):
        await agent.probe(thorough=True)
    await agent.close()


@pytest.fixture
def use(bay):
    """Has a scripted model call tools of these servers, and gives the request that followed."""
    with ModelServer() as model:

        def use(servers, *calls):
            model.scripts["m"] = [Reply(calls=list(calls)), "Done."]
            bay.agent("ava", **model.agent(), mcp=servers, retries=0)
            bay.route("r", "t", agent="ava")
            assert bay.run("t").text == "Done."
            request = model.heard[-1]
            told = [text_of(m) for m in request["messages"] if m["role"] == "tool"]
            return [tool["function"]["name"] for tool in request["tools"]], told

        yield use


def test_server_everything_works_across_its_restart(use, peers, tmp_path):
    # It listens on every address, and has no option against that.
    loopback = tmp_path / "loopback.cjs"
    loopback.write_text(
        "const {prototype} = require('net').Server, {listen} = prototype;"
        "prototype.listen = function (port, done) {"
        "  return listen.call(this, port, '127.0.0.1', done) }"
    )
    url = f"http://127.0.0.1:{(port := free_port())}"
    program = peers / "mcp/node_modules/.bin/mcp-server-everything"
    command = ["node", "-r", loopback, program, "streamableHttp"]
    calls = ("echo", {"message": "hi"}), ("get-structured-content", {"location": "Chicago"})
    for _ in range(2):
        with serving(command, url, PORT=str(port)):
            offered, (echo, weather) = use([{"url": f"{url}/mcp"}], *calls)
        assert (echo, "temperature" in json.loads(weather)) == ("Echo: hi", True)
        assert "simulate-research-query" not in offered  # it runs only as a task


def test_two_filesystem_servers_work_side_by_side(use, peers, tmp_path):
    program = str(peers / "mcp/node_modules/.bin/mcp-server-filesystem")
    servers, calls = [], []
    for name, text in ("notes", "hello"), ("logs", "line\n" * 1_200_000):
        (folder := tmp_path / name).mkdir()
        (folder / "file").write_text(text)
        keys = {"prefix": name, "tools": ["read_text_file"]}
        servers.append({"command": program, "args": [str(folder)], **keys})
        calls.append((f"{name}_read_text_file", {"path": str(folder / "file")}))
    offered, (note, log) = use(servers, *calls)
    assert (offered, note) == (
        ["ask_human", "notes_read_text_file", "logs_read_text_file"],
        "hello",
    )
    assert "cut here, as it has 6,000,000 characters" in log
