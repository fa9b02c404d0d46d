import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.config.folder import route


def run(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output, stderr=output)
    return output.getvalue()


def test_a_route_is_added_switched_and_removed(folder, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ava")
    said = run("routes", "add", "b", "--topic", "*.b", "--skill", "work", "--agent", "nobody")
    assert 'there is no agent named "nobody"' in said
    assert folder.read("routes.d/b.yaml") == "name: b\n" + route("'*.b'", agent="nobody")
    run("routes", "disable", "b")
    assert run("routes", "list").splitlines()[:3] == [
        "NAME  TOPIC  SKILL  AGENT   STATE",
        "a     a.b    work   (any)   enabled",
        "b     *.b    work   nobody  disabled",
    ]
    run("routes", "enable", "b")
    assert [r["enabled"] for r in json.loads(run("routes", "list", "--json"))] == [True, True]
    run("routes", "remove", "b")
    assert folder.listing("routes.d") == ["a.yaml"]
    changes = json.loads(run("history", "b", "--json"))
    assert [change["action"] for change in changes] == ["removed", "updated", "updated", "created"]
    assert {change["by"] for change in changes} == {"command (ava)"}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("routes add a --topic x --skill y", "is taken by"),
        ("routes add b --topic # --skill y", "would loop"),
        ("routes disable A", 'did you mean "a"'),
        ("history --limit 0", "from 1"),
    ],
)
def test_a_refusal_is_one_line(folder, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        run(*arguments.split())


def test_history_shows_an_edit_that_no_server_saw(folder):
    assert run("history") == "No changes recorded.\n"
    folder.write("routes.d/a.yaml", route("a.c"))
    assert "route a updated by file\n--- a/routes.d/a.yaml\n" in run("history")
    assert run("history", "--kind", "agent") == "No changes recorded.\n"


def test_a_broken_file_stops_only_check(folder):
    folder.write("routes.d/a.yaml", "when: [")
    with pytest.raises(CommandError, match=r"routes\.d/a\.yaml:1: not valid YAML"):
        run("check")
    call_command("migrate", verbosity=0, skip_checks=False)
    assert "last good version" in run("routes", "list")


def test_a_warning_fails_check_only_if_asked(folder):
    folder.write("routes.d/a.yaml", route(agent="nobody"))
    assert "routes.d/a.yaml:5: there is no agent" in run("check")
    with pytest.raises(CommandError):
        run("check", "--fail-level", "WARNING")


def test_check_needs_no_database_and_no_secret_and_creates_nothing(folder, tmp_path):
    folder.write("sources.d/hub.yaml", "kind: github\nsecretEnv: UNSET_SECRET\n")
    folder.write("routes.d/b.yaml", route() + "enable: no\n")
    before = sorted(tmp_path.rglob("*"))
    done = subprocess.run(
        [sys.executable, os.path.abspath("manage.py"), "check"],
        cwd=tmp_path,
        env={},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert '\nroutes.d/b.yaml:5: unknown key "enable"; did you mean "enabled"?\n' in done.stderr
    assert "1 issue" in done.stderr
    assert sorted(tmp_path.rglob("*")) == before
