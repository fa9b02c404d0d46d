import json
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from routesapp.config.errors import Invalid
from routesapp.routing import backtest, proposal
from tests.support import processes
from tests.support.files import Files
from tests.support.server import KEY, MANAGE, environment


def run(*arguments):
    call_command("backtest", *map(str, arguments), "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def changes(result):
    return {(c["change"], c["route"] or c["routedBy"], c["count"]) for c in result["changes"]}


def copy_of(files, folder):
    return Files(shutil.copytree(files.root, folder / "changed"))


def test_weakened_guards_come_first_and_changed_files_next(bay, tmp_path):
    bay.recipe("ops", "async def run(ctx): ...", skills=[{"name": "wipe", "destructive": True}])
    bay.policy(cooldowns={"wipe": 60})
    changed = copy_of(bay, tmp_path)
    assert (run(changed.root)["weakened"], run(changed.root)["files"]) == ([], [])

    changed.recipe("ops", "async def run(ctx): pass", skills=["wipe"])
    changed.write("policy.yaml", "")
    call_command("backtest", str(changed.root), stdout=(out := StringIO()))

    lines = [" ".join(line.split()) for line in out.getvalue().splitlines()]
    assert lines[:10] == [
        "2 guards are weakened.",
        "",
        "WHERE KEY WAS WOULD BE SO",
        "policy policy.yaml cooldowns.wipe 60 (not set) a period is shortened or removed",
        "agent ops skills.wipe.destructive true false no person approves it",
        "",
        "CHANGE KIND NAME KEYS",
        "changed policy policy.yaml cooldowns.wipe",
        "changed agent ops skills.wipe.destructive",
        "changed recipe recipes/ops.py",
    ]


def test_a_pattern_counts_its_own_events_in_the_period(bay):
    bay.publish("gh.old.opened")
    bay.advance(3600)
    ids = [bay.publish(f"gh.repo{n % 2}.opened").id for n in range(7)]
    for other in ("gh.site.closed", "GH.site.opened", "ghost.site.opened"):
        bay.publish(other)
    with CaptureQueriesContext(connection) as queries:
        result = backtest.backtest_pattern("gh.*.opened", bay.now() - 600)
    assert result["count"] == 7
    assert [example["id"] for example in result["examples"]] == ids[:1:-1]
    assert not any("payload_json" in query["sql"] for query in queries)


def test_a_changed_workspace_is_compared_and_no_agent_is_called(bay, sink, tmp_path):
    for topic in ("job.due", "job.due", "job.late"):
        bay.publish(topic)
    for text in ("a bug", "a crash", "thanks"):
        bay.publish("message.inbound.slack.C1", {"content": text})
    bay.quiet()
    bay.agent("ava", kind="http", url=sink.url, skills=[{"name": "work", "keywords": ["bug"]}])
    bay.route("jobs", "job.due")
    changed = copy_of(bay, tmp_path)
    changed.route("jobs", "job.late")

    with CaptureQueriesContext(connection) as queries:
        assert changes(run(changed.root)) == {("removed", "jobs", 2), ("added", "jobs", 1)}
    assert not any("payload_json" in query["sql"] for query in queries)
    skills = [{"name": "work", "keywords": ["bug", "crash"]}]
    changed.agent("ava", kind="http", url=sink.url, skills=skills)
    result = run(changed.root)
    assert ("added", "keyword", 1) in changes(result) and result["changed"] == 4
    assert changes(run()) == {("added", "jobs", 2), ("added", "keyword", 1)}
    assert sink.calls == []

    changed.write("routes.d/jobs.yaml", "when: {topics: a}")
    with pytest.raises(CommandError, match=r"routes\.d/jobs\.yaml:1"):
        run(changed.root)
    with pytest.raises(CommandError, match="cannot read the workspace"):
        run(tmp_path / "missing")


@pytest.mark.parametrize(
    "path", ["../a.yaml", "/a.yaml", "routes.d/../a.yaml", "routes.d/", "a.py"]
)
def test_only_a_workspace_file_can_be_sent(path):
    with pytest.raises(Invalid, match="not a workspace file's path"):
        proposal.unpack({path: ""}, {})


def test_a_running_server_explains_and_backtests(server, sink, tmp_path):
    server.agent("ava", kind="http", url=sink.url)
    server.route("jobs", "job.due")
    server.start()
    event = server.publish("job.due")
    server.expect(status="done")

    assert server.get("/api/explain?topic=job.due")["matches"][0]["agent"] == "ava"
    assert server.get(f"/api/explain?event={event['id']}")["matches"][0]["status"] == "done"
    assert server.get("/api/backtest?topic=job.%23&since=999999999w")["count"] == 1
    assert {"/api/explain", "/api/backtest"} <= set(server.get("/api/schema?format=json")["paths"])
    for path in ("explain", "explain?topic=a..b", "backtest?topic=%23", "backtest?topic=a&since=x"):
        assert server.request("GET", f"/api/{path}").status == 400
    assert server.request("GET", "/api/explain?event=none").status == 404
    assert server.request("GET", "/api/explain?topic=a", key=None).status == 401

    changed = copy_of(server, tmp_path)
    changed.route("more", "job.*")
    command = [*MANAGE, "backtest", changed.root, "--url", server.url]
    env = environment(PATCHBAY_API_KEY=KEY, PATCHBAY_DATA=tmp_path / "unused")
    done = processes.run(command, env=env)
    assert "+1    more   work   ava" in done.stdout, done.stderr
    assert not (tmp_path / "unused").exists()
    assert len(sink.calls) == 1
