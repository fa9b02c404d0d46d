import getpass
import io
import json
import signal
import subprocess

import pytest
from django.core.management import CommandError, call_command

from routesapp.management.commands import publish
from routesapp.models import AgentState, Event
from tests.support.server import MANAGE

ECHO = "async def run(ctx):\n    return ctx.request.content\n"
DELEGATE = """
async def run(ctx):
    rt = ctx.runtime
    rt.wake(worker := rt.spawn(rt.root, "worker"), "go")
    await rt.wait_all([worker])
    return "ok"
"""


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_publish_waits_and_prints_the_answer_as_text(bay, tmp_path):
    bay.recipe("echo", ECHO)
    bay.route("r", "job")
    file = tmp_path / "payload.json"
    file.write_text(json.dumps({"content": "[red]\x1b[2J"}), encoding="utf-8-sig")
    printed = run("publish", "job", "--payload", f"@{file}", "--wait")
    assert printed == "echo · work: done\n[red]\\x1b[2J\n"
    [listed] = json.loads(run("executions", "list", "--json", "--route", "r"))
    assert run("executions", "show", listed["id"]).endswith("\n\n[red]\\x1b[2J\n")
    assert run("executions", "list").splitlines()[1].split()[2:5] == ["done", "-", "echo"]


def test_an_execution_is_shown_with_what_each_handle_used(bay, sink):
    sink.answer = lambda body: {"text": "ok", "usage": {"totalTokens": 7}}
    bay.agent("worker", kind="http", url=sink.url)
    bay.recipe("echo", DELEGATE)
    bay.route("r", "job")
    shown = run("executions", "show", bay.run("job").id)
    assert "\n  worker.1: closed, 1 turn, 7 tokens, cost unknown\n" in shown


def test_each_refusal_names_its_cause(bay):
    bay.route("r", "lost", agent="nobody")
    bay.recipe("echo", ECHO)
    for command, cause in [
        ("publish a --wait", "nothing ran"),
        ("publish lost --wait", "1 of 1 did not end as done"),
        ("publish a.*", "for patterns"),
        ("publish agent.x", "Only Patchbay"),
        ("publish a --payload {", "not valid JSON"),
        ("publish a --payload @missing.json", "cannot read missing.json"),
        ("publish a --payload @/dev/zero", "over 5 MB"),
        ("tail issue*", "whole words"),
        ("executions show x", "no execution has the id"),
        ("executions retry", "either ids, or filters"),
        ("executions retry x --status error", "either ids, or filters"),
        ("executions list --since soon", "an age such as"),
        ("agents pause ecko", 'did you mean "echo"'),
        ("keys create k --role viewer --topic a", "Only a publisher"),
        ("keys create k --role publisher --topic a*", "whole words"),
        ("keys revoke k", "no key in use"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(*command.split())


@pytest.mark.parametrize("command", ["agents list", "history", "prune", "publish a", "keys list"])
def test_in_the_wrong_folder_a_command_says_so_and_creates_nothing(command, settings, tmp_path):
    settings.PATCHBAY_WORKSPACE, settings.PATCHBAY_DATA = tmp_path / "workspace", tmp_path / "data"
    with pytest.raises(CommandError, match="there is no workspace at"):
        run(*command.split())
    assert list(tmp_path.iterdir()) == []


def test_a_user_with_no_name_can_operate(bay, monkeypatch):
    monkeypatch.setattr(getpass, "getuser", lambda: {}["uid not found"])
    bay.recipe("echo", ECHO)
    run("agents", "pause", "echo")
    assert AgentState.objects.get().paused_by == "command"


def test_with_no_server_the_event_is_kept_and_wait_says_so(bay, monkeypatch):
    bay.stop()
    monkeypatch.setattr(publish, "ROUTING_PATIENCE", 0)
    with pytest.raises(CommandError, match="no server is routing"):
        run("publish", "job", "--wait")
    assert Event.objects.get().topic == "job"


def test_wait_blames_a_broken_policy_and_not_the_server(bay, monkeypatch):
    bay.write("policy.yaml", "maxHop: 3")
    monkeypatch.setattr(publish, "ROUTING_PATIENCE", 0)
    with pytest.raises(CommandError, match=r"policy\.yaml is broken"):
        run("publish", "job", "--wait")


def test_a_bad_night_is_undone_by_filter(bay):
    bay.recipe("echo", ECHO)
    bay.route("r", "job")
    run("agents", "pause", "echo")
    for _ in range(3):
        run("publish", "job")
    first = bay.expect(3, status="queued")[0]
    assert run("agents", "list").splitlines()[1].split()[:4] == ["echo", "python", "paused", "3"]
    assert run("executions", "interrupt", first.id) == f"Interrupted {first.id}.\n"
    interrupt = ("executions", "interrupt", "--agent", "echo")
    assert run(*interrupt, "--dry-run") == "2 executions would be interrupted.\n"
    assert run(*interrupt) == "2 executions interrupted.\n"
    run("agents", "resume", "echo")
    run("executions", "retry", first.id)
    assert run("executions", "retry", "--status", "interrupted") == "2 executions retried.\n"
    bay.expect(3, status="done")
    assert run("executions", "retry", "--since", "8h") == "0 executions retried.\n"
    assert "Skills: work" in run("agents", "test", "echo")


def test_a_question_is_shown_and_answered(bay):
    bay.recipe("asker", "async def run(ctx):\n    return (await ctx.ask('Go?')).text\n")
    bay.route("r", "job")
    bay.publish("job")
    id_ = bay.question().execution_id
    assert "Go?" in run("executions", "show", id_)
    run("executions", "answer", id_, "--approve", "--text", "yes")
    bay.expect(status="done", text="yes")


def test_a_key_is_printed_once_and_its_name_is_free_once_revoked(transactional_db):
    create = ("keys", "create", "ci", "--role", "publisher", "--topic", "ci.#")
    [secret] = run(*create).split()
    assert secret not in run("keys", "list") + run("keys", "list", "--json")
    with pytest.raises(CommandError, match="in use"):
        run(*create)
    run("keys", "revoke", "ci")
    run(*create)
    keys = json.loads(run("keys", "list", "--json"))
    assert [key["revokedAt"] is None for key in keys] == [False, True]


def test_tail_follows_other_commands_with_no_server(server):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MANAGE, "tail", "a.*", "--json"], env=server.env, **pipes) as tail:
        try:
            assert tail.stderr.readline().startswith("Waiting for a.*")
            server.command("publish", "b")
            server.command("publish", "a.b", "--payload", "-", input="[1]")
            assert json.loads(tail.stdout.readline())["payload"] == [1]
        finally:
            tail.send_signal(signal.SIGTERM)
