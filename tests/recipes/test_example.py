import io
import re
import shutil

import pytest
from aiohttp import web
from django.core.management import CommandError, call_command

from routesapp.executions import approvals
from routesapp.models import Reply
from tests.support.loopback import LoopThread, free_port
from tests.support.server import PROJECT, Server
from tests.support.waiting import until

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


def switch_on(bay, route):
    path = f"routes.d/{route}.yaml"
    bay.write(path, (bay.root / path).read_text().replace("enabled: false", "enabled: true"))


def approve(bay):
    asked = bay.question()
    approvals.answer(asked.execution_id, asked.id, approved=True, by="pat")
    return asked


@pytest.fixture
def providers(monkeypatch):
    """GitHub and Slack on loopback. Gives their address, and what was posted to them."""
    posts, port, thread = [], free_port(), LoopThread()
    steps = [{"name": "lint", "conclusion": "success"}, {"name": "pytest", "conclusion": "failure"}]
    pages = {
        "/repos/acme/site/issues": [{"number": 7, "title": "Slow"}, {"pull_request": {}}],
        "/repos/acme/site/actions/runs/5/jobs": {"jobs": [{"name": "test", "steps": steps}]},
    }

    async def handle(request):
        if request.method == "GET":
            return web.json_response(pages[request.path])
        posts.append((request.path, await request.text()))
        slack = request.path.startswith("/chat.")
        return web.json_response({"ok": True, "ts": "1.0"}) if slack else web.Response(status=201)

    async def listen():
        await (runner := web.ServerRunner(web.Server(handle))).setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        return runner

    runner, url = thread.run(listen()), f"http://127.0.0.1:{port}"
    monkeypatch.setenv("GITHUB_API_URL", url)
    monkeypatch.setenv("GITHUB_TOKEN", "stand-in")
    monkeypatch.setenv("SLACK_BOT_TOKEN", "stand-in")
    yield url, posts
    thread.run(runner.cleanup())
    thread.close()


def test_init_overwrites_nothing_and_names_a_bad_folder(tmp_path):
    init(tmp_path)
    (mine := tmp_path / "recipes/triager.py").write_text("mine")
    (tmp_path / "recipes/crew.py").unlink()
    assert "Wrote 1 file" in init(tmp_path)
    assert mine.read_text() == "mine"
    with pytest.raises(CommandError, match="cannot write"):
        init(mine)


def test_the_example_has_no_warning_and_its_example_files_no_error(tmp_path):
    server = Server(tmp_path, fresh=True)
    assert server.command("init").returncode == 0
    assert server.command("check", "--fail-level", "WARNING").returncode == 0
    for file in list(server.root.rglob("*.example")):
        shutil.move(file, file.with_suffix(""))
    assert server.command("check").returncode == 0
    assert not server.data.exists()


def test_a_new_issue_is_triaged_and_then_assigned(example):
    topic = "message.inbound.github.acme.site.issues.opened"
    assert example.run(topic, {"content": "Login CRASHES"}, subject="acme/site#1").verdict == "bug"
    [assigned] = example.expect(agent="assigner", status="done")
    assert assigned.text == "acme/site#1 is for whoever is on call."


def test_the_cookbook_shows_the_files_and_they_run(example):
    page = (PROJECT / "docs/cookbook.md").read_text()
    files = [(example.root / f"recipes/{name}.py").read_text() for name in PATTERNS]
    assert re.findall(r"```python\n(.*?)```", page, re.DOTALL) == files
    for name, text in PATTERNS.items():
        event = example.publish(f"cookbook.{name}", {"content": "a, b"})
        if name == "suspension":
            assert approve(example).prompt == "Deploy a, b?"
        assert example.expect(event_id=event.id, status="done")[0].text == text


def test_the_manuals_test_of_a_recipe_passes():
    code = re.findall(r"```python\n(.*?)```", (PROJECT / "docs/recipes.md").read_text(), re.DOTALL)
    exec("\n".join(code), page := {})
    page["test_review"]()


def test_the_morning_digest_goes_to_slack(example, providers):
    url, posts = providers
    source = (example.root / "sources.d/slack.yaml.example").read_text()
    example.write("sources.d/slack.yaml", f"{source}apiUrl: {url}\n")
    switch_on(example, "morning-digest")
    assert example.run("cron.morning").status == "done"
    assert Reply.objects.get().text == "Good morning. Open in acme/site:\n#7 Slow"
    [(path, body)] = until(lambda: posts)
    assert (path, "C0123456789" in body) == ("/chat.postMessage", True)


def test_a_failed_run_is_diagnosed_and_run_again_once_approved(example, providers):
    _, posts = providers
    switch_on(example, "ci-failed")
    run = {"id": 5, "name": "CI", "html_url": "https://example.com/5"}
    raw = {"repository": {"full_name": "acme/site"}, "workflow_run": run}
    example.publish("message.inbound.github.acme.site.workflow_run.completed.failure", {"raw": raw})
    example.expect(status="pending")
    assert not posts
    assert approve(example).prompt.startswith("CI failed in acme/site, at: test / pytest.")
    example.expect(status="done")
    assert posts == [("/repos/acme/site/actions/runs/5/rerun-failed-jobs", "")]
