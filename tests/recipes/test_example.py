import io
import re
import shutil

import pytest
from django.core.management import CommandError, call_command

from routesapp.executions import approvals
from routesapp.registrar import live
from tests.support.server import PROJECT, Server

PATTERNS = {
    "static_graph": "reviewed: patch",
    "back_edge": "reviewed: patch, with a test",
    "fan_out": "notes on a\nnotes on b",
    "first_answer": "notes on a, b, briefly",
    "suspension": "deployed a, b",
}


def init(folder):
    call_command("init", folder, stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.fixture
def example(bay):
    init(bay.root)
    bay.written()
    return bay


def approve(bay):
    asked = bay.question()
    approvals.answer(asked.execution_id, asked.id, approved=True, by="pat")
    return asked


def test_init_overwrites_nothing_and_names_a_bad_folder(tmp_path):
    init(tmp_path)
    (mine := tmp_path / "recipes/triager.py").write_text("mine")
    (tmp_path / "recipes/crew.py").unlink()
    assert "Wrote 1 file" in init(tmp_path)
    assert mine.read_text() == "mine"
    with pytest.raises(CommandError, match="cannot write"):
        init(mine)


def test_check_says_how_to_name_another_folder():
    with pytest.raises(CommandError, match="set PATCHBAY_WORKSPACE=elsewhere"):
        call_command("check", "elsewhere")


def test_the_example_has_no_warning_and_its_example_files_no_error(tmp_path):
    server = Server(tmp_path, fresh=True)
    assert server.command("init").returncode == 0
    assert server.command("check", "--fail-level", "WARNING").returncode == 0
    for file in list(server.root.rglob("*.example")):
        shutil.move(file, file.with_suffix(""))
    assert server.command("check").returncode == 0
    assert not server.data.exists()


def test_every_enabled_route_answers_its_sample_offline(example):
    routes = [route for route in live.current().routes.values() if route.enabled]
    for sample in filter(None, (route.sample for route in routes)):
        example.publish(sample.topic, sample.payload, subject=sample.subject)
    example.quiet()
    answers = {row.route: row.text for row in example.executions(status="done")}
    assert set(answers) == {route.name for route in routes}
    assert all(answers.values())
    assert answers["label-after-triage"].startswith("No label was applied")


def test_the_cookbook_shows_the_files_and_they_run(example):
    page = (PROJECT / "docs/cookbook.md").read_text()
    files = [(example.root / f"recipes/{name}.py").read_text() for name in PATTERNS]
    assert re.findall(r"```python\n(.*?)```", page, re.DOTALL) == files
    for name, text in PATTERNS.items():
        event = example.publish(f"cookbook.{name}", {"content": "a, b"})
        if name == "suspension":
            assert approve(example).prompt == "Deploy a, b?"
        assert example.expect(event_id=event.id, status="done")[0].text == text


def test_the_manuals_tests_of_recipes_pass():
    code = re.findall(
        r"```python\n(.*?)```", (PROJECT / "docs/rehearsal.md").read_text(), re.DOTALL
    )
    exec("\n".join(code), page := {})
    tests = [function for name, function in page.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()


def test_check_names_a_bad_argument_of_a_verb(server):
    server.recipe("a", 'async def run(ctx):\n    await ctx.events("a", since="1 dya")\n')
    done = server.command("check")
    assert done.returncode == 1
    assert "recipes/a.py:2: events(): since='1 dya' is not a time" in done.stdout + done.stderr
