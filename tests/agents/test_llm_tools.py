import json
import os
import sys

import pytest
from pydantic import ValidationError

from routesapp.agents.llm import prompts
from routesapp.config.agents.llm import McpServer
from routesapp.executions import controls
from routesapp.models import AgentState
from routesapp.running.calls import Outbound
from tests.agents.standins import tool_program
from tests.agents.standins.model_server import Reply, text_of, use
from tests.support.recipes import recipe
from tests.support.waiting import until

PROGRAM = {"command": sys.executable, "args": [tool_program.__file__]}
ADD, ERASE = ("add", {"a": 1, "b": 2}), ("files_erase", {"path": "old"})


@pytest.fixture
def ava(bay, model, tools):
    def ava(*calls, provider="openai", **keys):
        model.scripts["m"] = [Reply(calls=list(calls)), "{last}"]
        keys.setdefault("mcp", [{"url": f"{tools.url}/mcp"}])
        bay.agent("ava", **model.agent(provider), **keys)
        bay.route("r", "t", agent="ava")

    return ava


def results(model):
    return [text_of(m) for m in model.heard[-1]["messages"] if m["role"] == "tool"]


def running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_tool_is_offered_called_and_counted(bay, model, tools, ava, provider, monkeypatch):
    monkeypatch.setenv("TOOLS_KEY", "tools-0123456789")
    auth = {"scheme": "apiKey", "credentialsEnv": "TOOLS_KEY"}
    ava(ADD, provider=provider, mcp=[{"url": f"{tools.url}/mcp", "auth": auth}])
    done = bay.run("t")
    assert (done.text, done.tool_calls, tools.heard) == ("3", 1, ["add 1 2"])
    assert "Add two numbers." in json.dumps(model.heard[0]["tools"])
    assert {headers["X-API-Key"] for headers in tools.headers} == {"tools-0123456789"}


def test_a_tools_own_failure_goes_to_the_model(bay, model, ava):
    ava(("broken", {}), ("add", {"a": "x"}))
    assert bay.run("t").status == "done"
    broken, invalid = results(model)
    assert broken == "The tool failed: Error executing tool broken: the disk is full"
    assert invalid.startswith("The tool failed:")


def test_a_large_result_is_cut_and_the_server_stays_usable(bay, ava, model):
    ava(("flood", {}))
    cut = bay.run("t").text
    assert len(cut) == prompts.MAX_RESULT_CHARACTERS
    assert "x\n[This result was cut here, as it has 5,000,001 characters." in cut
    model.scripts["m"] = [Reply(calls=[ADD]), "{last}"]
    assert bay.run("t").text == "3"


def test_a_guarded_tool_waits_and_nothing_before_it_runs_again(bay, model, tools, ava, answer):
    ava(ADD, ERASE, approveTools=["files.erase"])
    bay.publish("t")
    bay.expect(status="pending")
    assert tools.heard == ["add 1 2"]
    bay.restart()
    question = answer()
    bay.expect(status="done")
    assert (question.kind, json.loads(question.input)) == ("tool", {"path": "old"})
    assert "files.erase" in question.prompt
    assert (tools.heard, results(model)) == (["add 1 2", "erase old"], ["3", "erased old"])
    assert len(model.heard) == 2


def test_an_approval_covers_one_call_and_a_refusal_is_told(bay, model, tools, ava, answer):
    ava(ERASE, ERASE, approveTools=["files.erase"])
    bay.publish("t")
    answer()
    answer("Once is enough.", approved=False)
    [done] = bay.expect(status="done")
    assert tools.heard == ["erase old"]
    assert done.text.endswith("needs a person's approval. No. Once is enough.")


def test_editing_the_agent_does_not_break_an_execution_that_waits(bay, tools, ava, answer):
    ava(ADD, ERASE, approveTools=["files.erase"])
    bay.publish("t")
    bay.expect(status="pending")
    ava(ADD, ERASE, approveTools=["add"], systemPrompt="New.", team=["ava"])
    answer(approved=False)
    bay.expect(status="done")
    assert tools.heard == ["add 1 2"]


def test_a_guarded_tool_that_was_cut_is_never_called_again(bay, model, tools, ava, answer):
    ava(("slow", {}), approveTools=["slow"])
    bay.publish("t")
    answer()
    until(lambda: tools.held)
    bay.restart()
    assert "its effect is unknown" in bay.expect(status="error")[0].text
    assert (tools.heard, len(model.heard)) == (["slow"], 1)


def test_a_misspelt_guard_stops_the_agent(bay, model, ava):
    ava(ERASE, approveTools=["files.erse"])
    assert bay.run("t").text.startswith('approveTools names "files.erse", but the tools are: add,')
    assert model.heard == []


def test_two_tools_of_one_name_are_refused(bay, tools, ava):
    ava(ADD, mcp=[{"url": f"{tools.url}/mcp"}, {"url": f"{tools.url}/mcp?again"}])
    assert bay.run("t").text == (
        'two of this agent\'s tools are named "add"; give an MCP server a "prefix", or list the '
        '"tools" that you want from it'
    )


@pytest.mark.parametrize("guard", ["files.erase", "b_files.erase", "b_files_erase"])
def test_a_prefix_tells_servers_apart_and_lifts_no_guard(bay, model, tools, ava, answer, guard):
    first = {"url": f"{tools.url}/mcp", "tools": ["add"]}
    second = first | {"prefix": "b", "tools": ["add", "files.erase"]}
    ava(ADD, ("b_files_erase", {"path": "old"}), mcp=[first, second], approveTools=[guard])
    bay.publish("t")
    assert "the tool b_files.erase with" in answer().prompt
    bay.expect(status="done")
    offered = [tool["function"]["name"] for tool in model.heard[0]["tools"]]
    assert offered == ["ask_human", "add", "b_add", "b_files_erase"]
    assert tools.heard == ["add 1 2", "erase old"]


def test_work_waits_for_a_tool_server_that_goes_away(bay, tools, ava):
    ava(ADD, retries=1)
    assert bay.run("t").text == "3"
    tools.stop()
    bay.publish("t")
    state = until(AgentState.objects.exclude(down_since=None).first)
    assert state.down_reason.startswith(f"the MCP server 127.0.0.1:{tools.port}: cannot connect")
    tools.start()
    bay.advance(2)
    bay.expect(2, status="done")


def test_an_older_server_that_forgets_its_session_gets_a_new_one(bay, tools, ava):
    ava(ADD, retries=0)
    tools.fail(400)  # as one from before server/discover does, so a session is opened
    assert bay.run("t").text == "3"
    assert "Mcp-Session-Id" in tools.headers[-1]
    tools.stop()
    tools.start()
    assert bay.run("t").text == "3"


def test_a_lost_session_ends_every_call_on_it(bay, model, tools, ava):
    ava(("slow", {}), retries=0)
    bay.publish("t")
    until(lambda: tools.held)
    tools.fail(400)
    bay.publish("t")
    cut, _ = bay.expect(2, status="error")
    assert cut.text.endswith("ended before it answered")


def test_a_tool_server_that_refuses_says_so(bay, tools, ava):
    ava(ADD)
    tools.fail(401, "who?")
    assert bay.run("t").text == f"the MCP server 127.0.0.1:{tools.port}: HTTP 401: who?"
    assert bay.run("t").text == "3"


def test_a_program_is_shared_sees_little_restarts_and_ends(bay, model, ava, monkeypatch):
    monkeypatch.setenv("GRANTED", "1")
    monkeypatch.setenv("WITHHELD", "1")
    ava(("surroundings", {}), mcp=[PROGRAM | {"env": ["GRANTED"]}], retries=0)
    looking = model.scripts["m"]
    pid, folder, *variables = bay.run("t").text.split()
    assert (folder, "GRANTED" in variables, "WITHHELD" in variables) == ("workspace", True, False)
    assert bay.run("t").text.split()[0] == pid

    model.scripts["m"] = [use("crash")]
    assert bay.run("t").text.endswith("ended before it answered")
    model.scripts["m"] = looking
    second = int(bay.run("t").text.split()[0])
    assert second != int(pid)
    bay.stop()
    until(lambda: not running(second))


@pytest.mark.parametrize(
    ("server", "why"),
    [
        ({"command": "./no-such-program"}, "cannot be started: No such file or directory"),
        ({"command": sys.executable, "args": ["-c", "pass"]}, "exited as it started"),
        (PROGRAM | {"env": ["UNSET_TOKEN"]}, "the environment variable UNSET_TOKEN is not set"),
    ],
)
def test_a_program_that_cannot_start_says_why(bay, ava, server, why):
    ava(ADD, mcp=[server])
    assert why in bay.run("t").text


@pytest.mark.parametrize(
    "server",
    [
        {},
        {"url": "http://127.0.0.1/mcp", "env": ["TOKEN"]},
        {"command": "tools", "auth": {"credentialsEnv": "TOKEN"}},
    ],
)
def test_keys_of_the_other_transport_are_refused_not_ignored(server):
    with pytest.raises(ValidationError, match='"command"'):
        McpServer.model_validate(server)


def test_a_pause_stops_a_lone_loop_between_its_requests(bay, model, tools, ava):
    ava(("slow", {}))
    bay.publish("t")
    until(lambda: tools.heard)
    controls.pause("ava", by="ada")
    tools.release()
    bay.expect(status="queued", attempts=1)
    assert len(model.heard) == 1
    controls.resume("ava")
    assert (bay.expect(status="done")[0].text, tools.heard) == ("at last", ["slow"])


def test_max_age_spares_a_loop_that_was_paused_in_its_first_request(bay, model, tools, ava):
    ava(maxAge=60)
    model.scripts["m"] = [Reply(calls=[ADD], held=True), "{last}"]
    bay.publish("t")
    until(lambda: model.held)
    controls.pause("ava", by="ada")
    model.release()
    bay.expect(status="queued", attempts=1)
    bay.advance(100)
    controls.resume("ava")
    assert bay.expect(finished_at__isnull=False)[0].text == "3"


def test_max_age_spares_a_spawned_loop_that_has_started(bay, monkeypatch, tools, ava):
    wait_out_hold, held = Outbound.wait_out_hold, []

    def held_for_long(calls, began):
        held.append(began)
        return wait_out_hold(calls, began - 100)

    monkeypatch.setattr(Outbound, "wait_out_hold", held_for_long)
    ava(("slow", {}), maxAge=60)
    recipe(bay, "return await ctx.run('ava')")
    bay.publish("lead")
    until(lambda: tools.heard)
    controls.pause("ava", by="ada")
    tools.release()
    until(lambda: held)
    controls.resume("ava")
    assert bay.expect(finished_at__isnull=False)[0].text == "at last"
