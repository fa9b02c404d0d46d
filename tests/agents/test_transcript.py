import base64
import json

import pytest

from routesapp.executions import controls
from routesapp.models import Execution, JournalEntry
from routesapp.registrar import live
from routesapp.reports.transcripts import entries
from routesapp.reports.transcripts.outputs import Transcript
from routesapp.reports.transcripts.past_turns import TurnFilter, past_turns
from tests.agents.standins.model_server import Reply, use
from tests.support.recipes import recipe

LONG = "word " * 2000 + "end"


def read(execution):
    page = entries.transcript(Execution.objects.get(id=execution.id))
    Transcript.model_validate(page)
    return page["entries"]


def of_kind(shown, kind, *keys):
    return [tuple(entry[key] for key in keys) for entry in shown if entry["kind"] == kind]


@pytest.fixture
def ava(bay, model, tools):
    keys = {"mcp": [{"url": f"{tools.url}/mcp"}], "price": {"input": 1000, "output": 2000}}
    bay.agent("ava", **model.agent(), systemPrompt=LONG, team=["bo"], **keys)
    bay.agent("bo", **model.agent(name="plain"))
    bay.route("r", "t", agent="ava")


def test_a_dialogue_is_shown_whole_with_its_tools_and_delegates(bay, model, ava):
    task = {"agent": "bo", "prompt": f"sum {LONG}"}
    model.scripts["m"] = [Reply("Hm.", [("add", {"a": 1, "b": 2}), ("task", task)]), "Three."]
    shown = read(bay.run("t", {"content": LONG}))
    assert [(e["depth"], e["kind"]) for e in shown] == [
        *((0, kind) for kind in ("request", "tools", "instructions", "model", "tool")),
        *((1, kind) for kind in ("request", "instructions", "model", "answer")),
        *((0, kind) for kind in ("tool", "model", "answer")),
    ]
    assert of_kind(shown, "request", "input") == [(LONG,), (task["prompt"],)]
    assert shown[2]["input"] == model.heard[0]["messages"][0]["content"]
    assert of_kind(shown, "tool", "name", "input", "output") == [
        ("add", {"a": 1, "b": 2}, "3"),
        ("task", task, f"did sum {LONG}"),
    ]
    assert [message["content"] for message in shown[-2]["input"]] == ["3", f"did sum {LONG}"]
    costs = [usage["cost"] for [usage] in of_kind(shown, "model", "usage")]
    assert costs == [0.013, None, 0.013]
    assert all(began <= end for began, end in of_kind(shown, "model", "startedAt", "finishedAt"))


def test_instructions_are_stored_once_and_shown_as_they_were(bay, model, ava):
    recipe(bay, 'await call("ava", "a"); await call("ava", "b")')
    done = bay.run("lead", {"content": "go"})
    bay.agent("ava", **model.agent(), systemPrompt="Changed.")
    assert JournalEntry.objects.filter(entry_json__contains=LONG).count() == 1
    assert [text[: len(LONG)] for [text] in of_kind(read(done), "instructions", "input")] == [
        LONG
    ] * 2


def test_steps_and_waits_show_while_it_waits_and_after(bay, answer):
    body = """
    await asyncio.gather(ctx.step("look it up", lambda: {"rows": 3}))
    await ctx.emit("noted", {"n": 1})
    await ctx.ask("Go on?")
    await ctx.wait_for("never", timeout=0.01)
    """
    recipe(bay, body)
    bay.publish("lead")
    [waiting] = bay.expect(status="pending", parked_for="person")
    assert of_kind(read(waiting), "wait", "input", "status") == [("Go on?", "open")]
    answer("Yes.")
    shown = read(*bay.expect(status="done"))
    assert of_kind(shown, "step", "name", "output") == [("look it up", {"rows": 3})]
    assert of_kind(shown, "emit", "name", "input") == [
        ("noted", {"subject": None, "payload": {"n": 1}})
    ]
    assert of_kind(shown, "wait", "name", "status") == [
        ("person", "approved"),
        ("event never", "timeout"),
    ]


def test_a_lone_call_has_no_journal_and_is_shown_whole(bay, sink):
    sink.answer = lambda body: {"text": f"got {LONG}", "usage": {"totalTokens": 9}}
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")
    asked, said = read(bay.run("t", {"content": LONG}))
    assert (asked["input"], said["output"]) == (LONG, f"got {LONG}")
    assert (said["usage"]["totalTokens"], JournalEntry.objects.count()) == (9, 0)


def test_a_call_that_a_retry_kept_costs_nothing(bay, ava):
    recipe(bay, 'await call("ava", "go"); raise ValueError')
    again = controls.retry(bay.run("lead"))
    shown = read(*bay.expect(id=again.id, status="error"))
    [(kept, usage)] = of_kind(shown, "model", "kept", "usage")
    assert (kept, usage["cost"], usage["totalTokens"]) == (True, 0, 0)


def test_no_credential_appears_even_after_it_is_replaced(bay, model, tools, monkeypatch):
    secrets = {"FOR_AVA": "plain/model+value", "JIRA_TOKEN": "only-a-step-reads-this"}
    for name, value in (secrets | {"WAREHOUSE": "postgres://me:hunter2hunter2@db/x"}).items():
        monkeypatch.setenv(name, value)
    minted = "ghs_" + "a1" * 18
    model.scripts["m"] = [use("add", a=secrets["FOR_AVA"], b=minted), "{last}"]
    bay.agent("ava", **model.agent(), apiKeyEnv="FOR_AVA", mcp=[{"url": f"{tools.url}/mcp"}])
    body = """
    import base64, os, urllib.parse
    key, token = os.environ["FOR_AVA"], os.environ["JIRA_TOKEN"]
    await call("ava", key)
    forms = [urllib.parse.quote_plus(key), base64.b64encode(key.encode()).decode()]
    await ctx.step("leak", lambda: {token: [*forms, os.environ["WAREHOUSE"]]})
    await ctx.step("fail", lambda: int(token))
    """
    recipe(bay, body)
    done = bay.run("lead")
    for name in (*secrets, "WAREHOUSE"):
        monkeypatch.setenv(name, "another-value-altogether")
    text = json.dumps(read(done))
    encoded = base64.b64encode(secrets["FOR_AVA"].encode()).decode().rstrip("=")
    hidden = [*secrets.values(), minted, encoded, "plain%2Fmodel", "hunter2"]
    assert [secret for secret in hidden if secret in text] == []
    assert "invalid literal for int() with base 10: '[secret]'" in text


def test_a_past_turns_time_leaves_out_the_wait_between_tries(bay, model, ava):
    model.fail(429, headers={"Retry-After": "3600"})
    bay.publish("t", {"content": "go"})
    bay.expect(status="queued", detail__contains="Attempt 1 failed")
    bay.advance(3601)
    bay.expect(status="done")
    [turn] = past_turns(TurnFilter(agent="ava"), live.current())
    assert 0 < turn["outcome"]["seconds"] < 3600


def test_a_long_transcript_comes_in_pages(bay, monkeypatch):
    monkeypatch.setattr(entries, "PAGE_ENTRIES", 4)
    recipe(bay, 'for n in range(4): await ctx.step("count", lambda: n)')
    done = bay.run("lead")
    first = entries.transcript(done)
    last = entries.transcript(done, first["nextOffset"])
    assert of_kind(first["entries"] + last["entries"], "step", "output") == [(0,), (1,), (2,), (3,)]
    assert last["nextOffset"] is None
