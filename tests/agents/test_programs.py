"""What holds for a `command` and for an `acp` agent alike."""

import json
import os
import re
import signal
import stat
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from routesapp.agents.protocol import AgentError
from routesapp.bus import retention
from routesapp.config.workspace import load
from routesapp.executions import controls
from routesapp.models import Agent
from routesapp.registrar import live
from routesapp.reports.summaries import line_of
from routesapp.reports.trees import tree_of
from routesapp.running import probes
from routesapp.runtime.context import EFFECT_UNKNOWN
from tests.agents.standins.programs import Program
from tests.support.waiting import until

one_kind = pytest.mark.parametrize("program", ["command"], indirect=True)
SECRET = "s3cret-0123456789"
CLONE = ["sh", "-c", "test -z $(ls -A) && echo cloned > repo"]


@pytest.fixture(params=["command", "acp"])
def program(request, tmp_path):
    return Program(request.param, tmp_path / "program")


@pytest.fixture
def wire(bay, program):
    def wire(**keys):
        bay.agent("quinn", **program.agent() | keys)
        bay.route("r", "t", agent="quinn")

    return wire


def ask(bay, content, **fields):
    return bay.run("t", {"content": content}, **fields)


def hold(bay, program, content):
    bay.publish("t", {"content": f"{content} hold"})
    until(lambda: program.held)
    return bay.executions()[-1]


def test_it_sees_only_what_it_is_given(bay, wire, program, monkeypatch):
    for name in "PATCHBAY_API_KEY", "SLACK_TOKEN", "QUINN_TOKEN":
        monkeypatch.setenv(name, SECRET)
    wire(env=["QUINN_TOKEN"], skills=[{"name": "work", "prompt": "Be brief."}])
    payload = {"content": "$(touch a) `touch b`; --help", "more": ["é"]}
    done = bay.run("t", payload, subject="acme/site#7")
    [heard] = program.heard
    assert (heard["prompt"], heard["files"]) == (f"Be brief.\n\n{payload['content']}", [])
    env = heard["env"]
    assert [name for name in env if env[name] == SECRET] == ["QUINN_TOKEN"]
    assert json.loads(Path(env.pop("PATCHBAY_PAYLOAD_FILE")).read_text()) == payload
    assert {name: env[name] for name in env if name.startswith("PATCHBAY_")} == {
        "PATCHBAY_EXECUTION_ID": done.id,
        "PATCHBAY_SKILL": "work",
        "PATCHBAY_SUBJECT": "acme/site#7",
    }
    assert stat.S_IMODE(os.stat(heard["cwd"]).st_mode) == 0o700


def test_a_failing_exit_gives_the_end_of_its_standard_error(bay, wire, monkeypatch):
    monkeypatch.setenv("QUINN_TOKEN", SECRET)
    wire(env=["QUINN_TOKEN"])
    failed = ask(bay, "fail")
    assert (failed.status, failed.attempts) == ("error", 1)
    assert "exited with status 3:\n" in failed.text and len(failed.text) < 2100
    assert failed.text.endswith("noise\nno luck with [secret]")
    assert line_of(failed.text).endswith(" exited with status 3: no luck with [secret]")


def test_endless_output_is_cut_off(bay, wire, program):
    wire()
    failed = ask(bay, "endless")
    assert failed.status == "error" and failed.text.endswith(("over 5 MB", "over 10 MB"))
    assert program.alive == []


@one_kind
def test_it_need_not_read_its_input(bay, wire):
    wire(command="echo", args=["$HOME", "*", 7])
    assert ask(bay, "x" * 4_000_000).text == "$HOME * 7"


@one_kind
def test_nothing_that_it_started_outlives_its_answer(bay, wire, program):
    wire()
    assert ask(bay, "breed").text == "did breed"
    assert program.alive == []


def test_an_interrupt_ends_all_that_it_started(bay, wire, program):
    wire()
    running = hold(bay, program, "breed")
    until(lambda: len(program.alive) == 4)
    controls.interrupt(running, by="me")
    until(lambda: program.alive == [], 10)


def test_a_timeout_ends_all_that_it_started_and_is_not_retried(bay, wire, program):
    wire(timeout=1.5)
    late = ask(bay, "breed hold")
    assert (late.status, late.attempts, program.alive) == ("timeout", 1, [])
    assert EFFECT_UNKNOWN in late.text
    assert tree_of(late)["turns"][0]["steps"][0]["name"].endswith("(Killed):\nholding on")


@one_kind
def test_it_ends_if_its_keeper_is_killed(bay, wire, program):
    wire(
        command="sh",
        args=[
            "-c",
            'echo $PPID > keeper; echo hold | "$@"',
            "sh",
            sys.executable,
            *program.agent()["args"],
        ],
    )
    hold(bay, program, "")
    os.kill(int(Path(program.heard[0]["cwd"], "keeper").read_text()), signal.SIGKILL)
    assert "watched over it was killed" in bay.expect(status="error")[0].text
    until(lambda: program.alive == [], 10)


def test_a_cut_run_is_not_repeated_and_a_retry_finds_its_folder(bay, wire, program):
    wire(setup=CLONE)
    hold(bay, program, "write")
    bay.restart()
    [cut] = bay.expect(status="error")
    assert (cut.text, len(program.heard), program.alive) == (EFFECT_UNKNOWN, 1, [])
    program.release()
    controls.retry(cut)
    bay.expect(status="done")
    assert sorted(program.heard[1]["files"]) == ["repo", "work.txt"]
    ask(bay, "another")
    assert program.heard[2]["files"] == ["repo"]


@one_kind
def test_a_failed_setup_is_named_and_starts_again_from_nothing(bay, wire, program):
    wire(setup=["sh", "-c", "touch half; echo no such repository >&2; exit 128"])
    failed = ask(bay, "it")
    assert failed.text == "setup failed: sh exited with status 128:\nno such repository"
    wire(setup=CLONE)
    controls.retry(failed)
    bay.expect(status="done")
    assert [heard["files"] for heard in program.heard] == [["repo"]]


@one_kind
def test_each_subject_has_one_folder_however_it_is_spelt(bay, wire, program, settings):
    wire(conversation="subject", setup=CLONE)
    subjects = ["..", "../../up", "/etc", "a/b", "a-b", "A/B", "-rf", "é" * 200, "a\nb", "cwd"]
    for subject in [*subjects, "a/b"]:
        assert ask(bay, "write", subject=subject).status == "done"
    used = [Path(heard["cwd"]) for heard in program.heard]
    assert len({str(path).lower() for path in used}) == len(subjects) and used[-1] == used[3]
    assert {path.parent.parent for path in used} == {settings.PATCHBAY_PROGRAMS / "quinn"}
    assert sorted(program.heard[-1]["files"]) == ["repo", "work.txt"]


@one_kind
def test_a_folder_goes_with_its_execution_and_not_before(bay, wire, program, tmp_path):
    (precious := tmp_path / "precious").mkdir()
    (precious / "file").touch()
    wire(
        setup=["sh", "-c", f"mkdir -p ro/in; ln -s {precious} ro/link; chmod 0 ro/in; chmod 500 ro"]
    )
    ask(bay, "it")
    hold(bay, program, "")
    ended, running = (Path(heard["cwd"]).parent for heard in program.heard)
    call_command("prune")
    assert ended.exists()
    bay.offset += (live.current().policy.retention_days + 1) * retention.DAY
    call_command("prune")
    assert (ended.exists(), running.exists(), (precious / "file").exists()) == (False, True, True)


@one_kind
def test_with_a_cwd_it_runs_there_and_never_beside_a_copy_that_is_ending(bay, wire, program):
    bay.write("checkout/mine", "")
    wire(cwd="checkout", setup=["sh", "-c", "echo >> setups"])
    assert (
        Agent.objects.get().spec.concurrency == 1
        and "concurrency" not in Agent.objects.get().document
    )
    controls.interrupt(hold(bay, program, "breed"), by="me")
    bay.publish("t", {"content": "next"})
    until(lambda: len(program.heard) == 2)
    assert set(program.alive) <= {program.heard[1]["pid"]}
    assert sorted(program.heard[1]["files"]) == ["mine", "setups"]
    assert (bay.root / "checkout/setups").read_text() == "\n\n"


PAIR = """
async def run(ctx):
    rt = ctx.runtime
    one, other = rt.spawn(rt.root, "quinn"), rt.spawn(rt.root, "quinn")
    for handle, prompt in (one, "write"), (other, "look"), (one, "again"):
        rt.wake(handle, prompt)
        result = await rt.wait(handle)
        await ctx.ask("Go on?")
    return result
"""


def test_each_handle_of_a_recipe_has_a_folder_and_no_replay_runs_it_again(bay, program, answer):
    bay.agent("quinn", **program.agent())
    bay.recipe("lead", PAIR)
    bay.route("r", "t", agent="lead")
    bay.publish("t")
    for _ in range(3):
        answer()
    assert bay.expect(status="done")[0].text == "did again"
    assert [heard["files"] for heard in program.heard] == [[], [], ["work.txt"]]
    assert program.heard[0]["session"] == program.heard[2]["session"]


@one_kind
@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"command": "no-such-agent"}, 'there is no program "no-such-agent" on PATH'),
        ({"command": "sh -c ls"}, "list each argument apart"),
        ({"command": "./tools/plain"}, "is not executable; run chmod +x"),
        ({"setup": ["no-such-git", "clone"]}, 'there is no program "no-such-git"'),
        ({"cwd": "nowhere"}, "there is no folder "),
        ({"env": ["UNSET_TOKEN"]}, "UNSET_TOKEN is not set"),
    ],
)
def test_what_is_missing_is_named_by_check_by_a_test_and_by_a_run(bay, wire, keys, said):
    bay.write("tools/plain", "")
    wire(**keys)
    [problem] = live.current().problems
    assert said in problem.message
    assert load(bay.root).problems == (
        () if "env" in keys else (problem,)
    )  # `check` needs no secret
    with pytest.raises(AgentError, match=re.escape(said)) as tested:
        probes.try_agent(live.current().agents["quinn"])
    assert ask(bay, "it").text == str(tested.value)


@one_kind
def test_a_warning_goes_once_the_program_is_there(bay, wire):
    wire(command="./tools/late", args=[])
    bay.write("tools/late", "#!/bin/sh\necho here\n")
    assert live.current().problems
    (bay.root / "tools/late").chmod(0o700)
    assert (live.refresh().problems, ask(bay, "it").text) == ((), "here")


@one_kind
@pytest.mark.parametrize("script", [b"#!/bin/sh\r\necho here\r\n", b"echo here\n"])
def test_a_script_that_cannot_start_is_told_why(bay, wire, script):
    (bay.root / "script").write_bytes(script)
    (bay.root / "script").chmod(0o700)
    wire(command="./script", args=[])
    assert "a script needs a #! line" in ask(bay, "it").text


def test_only_a_file_says_what_runs(bay, wire, program, admin_client):
    def send(method, path, body):
        return getattr(admin_client, method)(path, body, content_type="application/json")

    wire(env=["HOME"], setup=["true"], cwd=".")
    changes = {"command": "sh", "args": ["-c"], "env": ["PATH"], "setup": ["id"], "cwd": "/"}
    for key, value in [*changes.items(), *dict.fromkeys(list(changes)[1:]).items()]:
        refused = send("patch", "/api/agents/quinn", {key: value})
        assert (refused.status_code, list(refused.json())) == (400, [key])
    other = {"command": "acp", "acp": "command"}[program.kind]
    assert send("patch", "/api/agents/quinn", {"kind": other}).status_code == 400
    assert send("post", "/api/agents", {"name": "new", **program.agent()}).status_code == 400
    assert send("patch", "/api/agents/quinn", {"timeout": 60}).status_code == 200
    page = admin_client.get(f"/admin/routesapp/agent/add/?kind={program.kind}").text
    assert f"kind: {program.kind}\ncommand: " in page and 'name="_save"' not in page
