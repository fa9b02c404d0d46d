"""`kind: acp`: the answer, the trace, permissions and sessions."""

import json
import time

import pytest

from routesapp.agents.programs.acp.agent import STOPPED
from routesapp.agents.protocol import AgentError
from routesapp.executions import approvals, controls
from routesapp.models import Approval, Execution
from routesapp.registrar import live
from routesapp.reports.trees import tree_of
from routesapp.running import probes
from routesapp.runtime.context import EFFECT_UNKNOWN
from tests.agents.standins.programs import Program
from tests.support.waiting import until

HEAR = ["hear", None]
RUN = {"toolCallId": "1", "kind": "execute", "title": "Clean", "rawInput": {"command": "rm -r x"}}
LEAD = """
async def run(ctx):
    child = ctx.runtime.spawn(ctx.runtime.root, "quinn")
    ctx.runtime.wake(child, ctx.request.content)
    result = await ctx.runtime.wait(child)
    await ctx.ask("Publish?")
    return result
"""


@pytest.fixture
def program(tmp_path):
    return Program("acp", tmp_path / "program")


@pytest.fixture
def wire(bay, program):
    def wire(*flags, **keys):
        bay.agent("quinn", **program.agent(*flags) | keys)
        bay.route("r", "t", agent="quinn")

    wire()
    return wire


@pytest.fixture
def play(bay, wire):
    return lambda *script, **fields: bay.publish("t", {"content": json.dumps(script)}, **fields)


def ended(bay):
    return bay.expect(finished_at__isnull=False)[-1]


def decide(bay, approved=True, text=""):
    asked = bay.question()
    approvals.answer(asked.execution_id, asked.id, approved=approved, text=text, by="me")
    return asked


def steps(execution):
    tree = tree_of(Execution.objects.get(id=execution.id))
    turns = (tree["children"] or [tree])[0]["turns"] if tree else []
    return [step["name"] for turn in turns for step in turn["steps"] if step["name"] != "call"]


def chunk(text, name="agent_message_chunk", **more):
    return [name, {"content": {"type": "text", "text": text}, **more}]


def tokens(count):
    return chunk("", _meta={"usage": {"totalTokens": count}})


def tool(id_, **fields):
    return ["tool_call", {"toolCallId": id_, "title": f"Read {id_}", "kind": "read", **fields}]


@pytest.mark.parametrize(
    "script",
    [
        [
            chunk("First."),
            tool("1"),
            chunk("Hm.", "agent_thought_chunk"),
            chunk("La"),
            chunk("st."),
        ],
        [chunk("First.", messageId="a"), chunk("La", messageId="b"), chunk("st.", messageId="b")],
        [chunk("Last."), tool("1"), chunk("\n"), ["an_update_of_the_future", {}]],
    ],
)
def test_the_answer_is_its_last_message(bay, play, script, caplog):
    play(*script)
    assert (ended(bay).status, ended(bay).text) == ("done", "Last.")
    assert "Traceback" not in caplog.text


def test_tools_plans_and_tokens_show_while_it_works(bay, play, program):
    plan = {"entries": [{"content": "Look", "priority": "high", "status": "in_progress"}]}
    finish = ["tool_call_update", {"toolCallId": "1", "status": "completed"}]
    usage = {"totalTokens": 45, "inputTokens": 40, "outputTokens": 5}
    response = {"stopReason": "end_turn", "usage": usage}
    play(["plan", plan], tool("1"), tokens(30), ["hold", None], finish, ["end", response])
    [running] = bay.expect(status="running", total_tokens=30)
    until(lambda: steps(running) == ["plan:\n[>] Look", "read: Read 1 (pending)"])
    program.release()
    done = ended(bay)
    assert (steps(done)[1], done.total_tokens, done.tool_calls) == (
        "read: Read 1 (completed)",
        45,
        1,
    )


@pytest.mark.parametrize(
    ("budget", "script", "limit"),
    [
        ({"maxTokens": 50}, [tokens(30), tokens(30), ["hold", None]], "maxTokens"),
        ({"maxToolCalls": 1}, [tool("1"), tool("2"), ["hold", None]], "maxToolCalls"),
        ({}, [["end", {"stopReason": "max_tokens"}]], "maxOutputTokens"),
    ],
)
def test_a_limit_stops_it_in_mid_turn(bay, wire, play, program, budget, script, limit):
    wire(budget=budget)
    play(chunk("So far."), *script)
    cut = ended(bay)
    assert (cut.status, cut.reason, cut.text, program.alive) == ("incomplete", limit, "So far.", [])


def test_an_approval_shows_the_command_and_covers_one_call(bay, play, program):
    play(["ask", RUN], HEAR, ["ask", RUN], HEAR)
    bay.expect(status="pending")
    first = decide(bay)
    assert (first.kind, first.prompt, len(program.alive)) == ("tool", "Let quinn run a command?", 1)
    assert first.input == "rm -r x\n\nThe agent's title for it: Clean"
    assert decide(bay, False, "Not twice.").id != first.id
    assert ended(bay).text == "allow_once reject_once"
    assert steps(ended(bay))[-1] == "refused: Clean: me rejected it. Not twice."
    assert len(program.heard) == 1


def test_an_approval_shows_a_diff_and_what_was_said_before_or_just_after(bay, play):
    diff = {"type": "diff", "path": "/a.py", "oldText": "one\ntwo\n", "newText": "one\n2\n"}
    late = ["tool_call_update", {"toolCallId": "2", "rawInput": {"url": "there"}}]
    play(
        *(tool("1", kind="edit", content=[diff]), ["ask", {"toolCallId": "1"}], HEAR),
        *(["ask", {"toolCallId": "2"}], late, HEAR),
    )
    assert decide(bay).input.startswith("--- /a.py\n+++ /a.py\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n\n")
    assert json.loads(decide(bay).input) == {"url": "there"}
    assert ended(bay).status == "done"


def test_allow_needs_no_person_and_never_grants_for_always(bay, wire, play):
    wire(allow=["execute"])
    play(["ask", RUN], HEAR, ["ask", {**RUN, "offer": ["allow_always"]}], HEAR)
    assert ended(bay).text == "allow_once cancelled"
    assert not Approval.objects.exists()


def test_no_time_limit_counts_the_wait_for_a_person_and_each_then_runs_on(bay, wire, play, program):
    bay.run("t")  # so that loading the library takes none of the time
    bay.agent("walled", **program.agent(), budget={"maxWallMs": 3000})
    bay.route("also", "t", agent="walled")
    wire(timeout=3)
    play(["ask", RUN], HEAR, ["hold", None])
    bay.expect(2, status="pending")
    time.sleep(3.1)
    decide(bay)
    decide(bay)
    bay.expect(agent="quinn", status="timeout")
    bay.expect(agent="walled", status="incomplete", reason="maxWallMs")
    assert program.held == 2


def test_an_approval_that_expires_is_a_refusal(bay, play):
    play(chunk("I will clean up."), ["ask", RUN], ["hear", "in silence"])
    bay.expect(status="pending")
    bay.advance(live.current().policy.approval_timeout + 1)
    assert ended(bay).text == f"I will clean up.\n\n{STOPPED}"
    assert steps(ended(bay))[-1] == "refused: Clean: nobody approved it in time"


@pytest.mark.parametrize("cut", ["restart", "interrupt", "exit"])
def test_an_approval_goes_with_its_program(bay, play, program, cut):
    play(["ask", RUN], ["hold", None], ["end", None])
    [waiting] = bay.expect(status="pending")
    if cut == "restart":
        bay.restart()
        assert ended(bay).text == EFFECT_UNKNOWN
    elif cut == "interrupt":
        controls.interrupt(waiting, by="me")
    else:
        program.release()
    ended(bay)
    until(lambda: program.alive == [])
    assert (Approval.objects.get().state, len(program.heard)) == ("withdrawn", 1)


def test_under_a_recipe_it_asks_a_person_and_its_steps_survive_a_replay(bay, play, program):
    bay.recipe("lead", LEAD)
    bay.route("r", "t", agent="lead")
    play(tokens(5), ["ask", RUN], HEAR)
    assert decide(bay).agent == "quinn"
    bay.question(kind="ask")
    bay.restart()
    decide(bay)
    done = ended(bay)
    assert (done.text, done.total_tokens, len(program.heard)) == ("allow_once", 5, 1)
    assert steps(done) == ["quota", "execute: Clean (pending)"]


def test_a_recipe_that_goes_on_after_a_restart_leaves_no_stale_approval(bay, play):
    bay.recipe("lead", LEAD)
    bay.route("r", "t", agent="lead")
    play(["ask", RUN], HEAR)
    bay.question(kind="tool")
    bay.restart()
    bay.question(kind="ask")
    bay.expect(parked_for="person")
    assert Approval.objects.get(kind="tool").state == "withdrawn"


def say(bay, text, subject="thread"):
    return bay.run("t", {"content": text}, subject=subject)


def test_a_follow_up_loads_the_session_and_its_history_is_no_answer(bay, wire, program):
    wire(conversation="subject")
    say(bay, "write")
    assert program.alive == []
    bay.restart()
    again = say(bay, "again")
    assert (again.text, steps(again)) == ("did again", [])
    say(bay, "other", "another thread")
    first, second, other = ((heard["session"], heard["cwd"]) for heard in program.heard)
    assert first == second and set(first).isdisjoint(other)
    (program.folder / first[0]).unlink()
    assert steps(say(bay, "lost"))[0].endswith("without the earlier one: No such session")


def test_each_turn_costs_what_its_session_has_grown_by_or_what_its_price_says(bay, wire):
    def turn(dollars):
        cost = {"used": 1, "size": 9, "cost": {"amount": dollars, "currency": "USD"}}
        usage = {"totalTokens": 30, "inputTokens": 20, "outputTokens": 10}
        script = [["usage_update", cost], ["end", {"stopReason": "end_turn", "usage": usage}]]
        shown = say(bay, json.dumps(script)).spent.shown()
        return shown["inputTokens"], shown["cost"], shown["unpricedTokens"]

    wire(conversation="subject")
    assert [turn(0.5), turn(0.75)] == [(20, 0.5, 0), (20, 0.25, 0)]
    wire(conversation="subject", price={"input": 1000, "output": 2000})
    assert turn(9) == (20, 0.04, 0)


def test_an_agent_that_cannot_load_a_session_is_kept_running(bay, wire, program, monkeypatch):
    monkeypatch.setattr("routesapp.agents.programs.acp.idle.MOST", 1)
    wire("forgetful", conversation="subject")
    say(bay, "other", "another thread")
    say(bay, "one")
    assert say(bay, "two").text == "did two"
    until(lambda: program.alive == [program.heard[1]["pid"]] == [program.heard[2]["pid"]])
    bay.restart()
    assert program.alive == []
    assert steps(say(bay, "three"))[0].endswith("the agent cannot load one")


def test_what_is_wrong_with_the_program_is_said(bay, wire, play):
    play(["end", {"stopReason": "refusal"}])
    assert (ended(bay).status, ended(bay).text) == ("error", "it refused the prompt.")
    wire("signed-out")
    assert say(bay, "it").text.startswith("Authentication required; sign the program in")
    for keys, said in [
        ({"command": "yes", "args": []}, "its output is not the Agent Client Protocol"),
        ({"command": "sh", "args": ["-c", "echo bad flag >&2; exit 2"]}, "status 2:\nbad flag"),
    ]:
        wire(**keys)
        assert said in say(bay, "it").text
        with pytest.raises(AgentError, match=said):
            probes.try_agent(live.current().agents["quinn"])
