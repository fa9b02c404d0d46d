"""`trial` as a command, on 50 runs that a server recorded and is still serving."""

import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
import yaml
from playwright.sync_api import expect

from routesapp.trials.recorded import UNAVAILABLE
from tests.agents.standins.model_server import ModelServer, text_of
from tests.agents.standins.tool_server import ToolServer
from tests.support.files import Files
from tests.support.loopback import Sink, free_port
from tests.support.processes import PROJECT

HOSTILE = "\n```\n@alice <img src=x onerror=alert(1)>\x1b[2J\n::error::no"
PRICE = {"input": 1000, "output": 1000}  # a request costs one cent


class Judge(ModelServer):
    """Adds 1 to an issue's number with a tool, then judges. Its instructions change how."""

    async def _reply(self, body):
        self.heard.append(body)
        rules, *said = map(text_of, body["messages"])
        if body["model"] == "boss":
            task = ("t", "task", {"agent": "ava", "prompt": "issue 49"})
            return ("ok", [], False) if len(said) > 1 else ("", [task], False)
        number = int(re.findall(r"issue (\d+)", "".join(said))[-1])
        if body["messages"][-1]["role"] != "tool":
            b = 2 if "strict" in rules and number == 7 else 1
            return "", [(f"add{len(said)}", "add", {"a": number, "b": b})], False
        if "strict" in rules and number == 3:
            return "I cannot", [], True
        verdict = "close" if "strict" in rules and number % 8 == 0 else "keep"
        text = f"The sum is {said[-1]}.{HOSTILE if number == 8 else ''}"
        return "", [("v", "give_verdict", {"text": text, "verdict": verdict})], False


@pytest.fixture(scope="module")
def world(module_server):
    server, github = module_server, Sink()
    with Judge() as model, ToolServer() as tools, closing(github):
        ava = model.agent() | {
            "mcp": [{"url": f"{tools.url}/mcp"}],
            "price": PRICE,
            "conversation": "subject",
            "skills": [{"name": "triage", "verdicts": ["keep", "close"]}],
        }
        server.env |= {"HOOK": "hook-secret-1", "TOKEN": "github-token-1"}
        server.source("hub", kind="github", secretEnv="HOOK", tokenEnv="TOKEN", apiUrl=github.url)
        server.agent("ava", **ava)
        server.agent("boss", **model.agent(name="boss"), team=["ava"])
        server.agent("idle", **model.agent())
        body = "await ctx.run('ava', 'issue 48'); await ctx.api('hub', 'POST', '/notes', {})"
        server.recipe("lead", f"async def run(ctx):\n    {body}\n")
        for agent, skill in ("ava", "triage"), ("boss", "work"), ("lead", "work"):
            server.route(agent, agent, agent=agent, skill=skill)
        server.start()
        for number in range(48):
            content = f"issue {number}{HOSTILE if number == 8 else ''}"
            subject = "one-thread" if number > 44 else f"acme/site#{number}"
            server.publish("ava", {"content": content}, subject=subject, actor="ann")
        server.publish("lead")
        server.publish("boss")
        server.expect(50, timeout=60, status="done")
        made = server.command("keys", "create", "ci", "--role", "viewer").stdout
        parts = {"server": server, "model": model, "tools": tools, "github": github}
        yield SimpleNamespace(**parts, ava=ava, viewer=re.search(r"pb_\w+", made)[0])


@pytest.fixture
def trial(world, tmp_path):
    """Runs the command on a copy of the workspace in which ava has these keys."""

    def trial(*options, agent="ava", **keys):
        shutil.copytree(world.server.root, tmp_path / "changed", dirs_exist_ok=True)
        Files(tmp_path / "changed").agent("ava", **world.ava | keys)
        return world.server.command("trial", tmp_path / "changed", "--agent", agent, *options)

    return trial


@pytest.fixture
def checkout(world, monkeypatch, tmp_path):
    """Commands run as in CI: with a viewer's key, and no database."""
    monkeypatch.setitem(world.server.env, "PATCHBAY_API_KEY", world.viewer)
    monkeypatch.setitem(world.server.env, "PATCHBAY_DATA", str(tmp_path / "data"))
    return tmp_path


def seen(world):
    """All that the tool server, GitHub and the database hold. A node notes its own heartbeat."""
    with closing(sqlite3.connect(next(world.server.data.glob("*.sqlite3")))) as database:
        rows = [
            row for row in database.iterdump() if not re.match(r'.*?"routesapp_(node|mark)"', row)
        ]
    return len(world.tools.headers), len(world.github.calls), rows


def test_it_finds_the_changed_verdicts_and_touches_nothing(world, trial):
    before = seen(world)
    done = trial("--json", systemPrompt="Be strict.")
    assert (done.returncode, done.stderr.count("/50] ")) == (0, 50), done.stderr
    assert seen(world) == before
    found = json.loads(done.stdout)
    assert [found[key] for key in ("runs", "changed", "costBefore", "costAfter")] == [50, 7, 1, 1]
    changed, [failed] = found["cases"][:7], found["cases"][7:8]
    assert {case["input"].split()[1] for case in changed} == {str(n) for n in range(0, 50, 8)}
    assert {(c["before"]["verdict"], c["after"]["verdict"]) for c in changed} == {("keep", "close")}
    assert (failed["input"], failed["after"]["status"]) == ("issue 3", "incomplete")
    inside = {case["input"] for case in found["cases"] if case["handle"] != "root"}
    assert inside == {"issue 48", "issue 49"}
    [marked] = [case for case in found["cases"] if case["marks"]]
    assert (marked["input"], marked["after"]["text"]) == ("issue 7", f"The sum is {UNAVAILABLE}.")


def test_an_unchanged_agent_sends_what_it_sent_then_with_its_history(world, trial):
    recorded = world.model.heard[:102]
    world.model.heard[102:] = []
    assert json.loads(trial("--json", "--limit", 5).stdout)["changed"] == 0
    again = world.model.heard[102:]
    assert max(len(request["messages"]) for request in again) == 12  # two earlier turns
    assert [request for request in again if request not in recorded] == []


def test_it_stops_at_the_cost_and_uses_this_machines_key(world, trial, checkout, monkeypatch):
    monkeypatch.setitem(world.server.env, "MINE", "this-machines-key")
    asked = len(world.model.heard)
    done = trial("--url", world.server.url, "--max-cost", 0.1, apiKeyEnv="MINE")
    assert "it reached --max-cost. Spent in all: $0.10." in done.stdout, done.stderr
    assert len(world.model.heard) - asked == 10
    assert world.model.headers[-1]["Authorization"] == "Bearer this-machines-key"


@pytest.mark.parametrize(
    ("options", "keys", "why"),
    [
        ([], {"agent": "lead"}, "lead is of the kind python, and only an llm agent can be tried"),
        ([], {"agent": "idle"}, "idle has no past runs since 7d"),
        ([], {"agent": "eva"}, "its llm agents are: ava, boss, idle"),
        ([], {"systemPromt": "x"}, "agents.d/ava.yaml:"),
        ([], {"apiKeyEnv": "UNSET"}, "the environment variable UNSET is not set"),
        (["--since", "lately"], {}, "--since: "),
        (["--max-cost", "nan"], {}, "--max-cost is a number"),
        (["--report", "no/such/folder.html"], {}, "No such file or directory"),
    ],
)
def test_a_refusal_names_its_cause_and_costs_nothing(world, trial, options, keys, why):
    asked = len(world.model.heard)
    done = trial(*options, **keys)
    assert (done.returncode, done.stdout, len(world.model.heard)) == (1, "", asked)
    assert why in done.stderr.splitlines()[-1]


def test_a_model_that_is_down_ends_the_trial(world, trial, monkeypatch):
    monkeypatch.setitem(world.server.constants, "routesapp.trials.retake.OUTAGE_TRIES", 1)
    done = trial(baseUrl=f"http://127.0.0.1:{free_port()}/v1")
    assert done.returncode == 1
    assert "the trial did not finish: cannot connect to 127.0.0.1" in done.stderr


def test_what_people_and_models_wrote_stays_text(world, trial, tmp_path, visit):
    report = tmp_path / "report.html"
    printed = trial("--report", report, systemPrompt="Be strict.").stdout
    assert printed.index("Changed verdicts") < printed.index("Failures") < printed.index("Cost")
    parts = re.split(r"^```.*$", printed, flags=re.M)
    assert ("@alice" in "".join(parts[1::2]), "@alice" in "".join(parts[::2])) == (True, False)
    assert not re.search(r"\x1b|^\s*::", printed, re.M)
    page = visit(world.server, report.as_uri(), user=None)
    expect(page.locator("h1")).to_have_text("7 of 50 runs changed verdict")
    expect(page.locator(".side pre", has_text="<img src=x")).to_have_count(2)
    expect(page.locator("img")).to_have_count(0)


def test_the_manuals_job_runs_with_a_viewers_key_and_no_database(world, checkout):
    page = (PROJECT / "docs/changing-an-agent.md").read_text("utf-8")
    [job] = yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.S)[1])["jobs"].values()
    [script] = [step["run"] for step in job["steps"] if "env" in step]
    words = {"$SERVER": world.server.url, "$AGENT": "ava", "workspace": world.server.root}
    words["trial.html"] = checkout / "trial.html"
    printed = ""
    for line in script.splitlines():
        _, *arguments = shlex.split(re.split(r"\||>>", line)[0])
        done = world.server.command(*(words.get(word, word) for word in arguments))
        assert done.returncode == 0, done.stderr
        printed += done.stdout
    assert "No guard is weakened." in printed
    assert "0 of 50 runs changed verdict" in (checkout / "trial.html").read_text("utf-8")
    assert not (checkout / "data").exists()
