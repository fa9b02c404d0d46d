"""From a GitHub issue to a changed file and a comment, with real coding agents."""

import json
import subprocess

import pytest

from tests.peers import coding_agents
from tests.peers.coding_agents import COMMAND, ScriptedModel
from tests.sources.providers import SECRET, TOKEN, Provider, comment, from_github, issue, press
from tests.support.waiting import until

pytestmark = pytest.mark.timeout(600)
PATIENCE = 180  # seconds; these programs are slow to start


@pytest.fixture
def repository(tmp_path):
    (path := tmp_path / "site").mkdir()
    (path / "app.txt").write_text("broken\n")
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in ["init"], ["add", "."], [*who, "commit", "-m", "Start"]:
        subprocess.run(["git", *command], cwd=path, check=True, capture_output=True)
    return path


@pytest.fixture
def provider():
    provider = Provider()
    yield provider
    provider.close()


@pytest.fixture(params=["opencode", "qwen"])
def site(request, server, peers, provider, repository, tmp_path):
    (home := tmp_path / "home").mkdir()
    with ScriptedModel() as model:
        set_up = getattr(coding_agents, request.param)
        keys, variables = set_up(peers / "coding/node_modules", home, model.url)
        server.env |= {**variables, "HOME": str(home), "SECRET": SECRET, "TOKEN": TOKEN}
        replies = {"reply": True, "tokenEnv": "TOKEN", "apiUrl": provider.url}
        server.source("hub", kind="github", secretEnv="SECRET", **replies)
        server.source("slack", kind="slack", secretEnv="SECRET", **replies)
        keys |= {"approvers": ["slack:U1"], "askIn": "slack/C9"}
        setup = ["git", "clone", "--quiet", str(repository), "."]
        keys |= {"env": list(variables), "setup": setup, "conversation": "subject"}
        server.agent("coder", kind="acp", **keys)
        server.route("issues", "message.inbound.github.#", agent="coder")
        yield server.start()


def deliver(site, event, data):
    assert site.request("POST", "/hooks/hub", *from_github(event, data), key=None).status == 202


def question_in_slack(site, provider):
    def posted():
        return next((post for post in provider.posts if post.get("channel") == "C9"), None)

    return until(posted, PATIENCE, lambda: site.log)


def answer(site, message, button, note=None):
    pressed = press(message, button, "U1", note)
    assert site.request("POST", "/hooks/slack", *pressed, key=None).status == 200


def wait_for_comment(provider, text):
    until(lambda: any(post.get("body", "").startswith(text) for post in provider.posts), PATIENCE)


def test_an_issue_is_mended_with_approval_and_a_comment_continues_the_session(site, provider):
    deliver(site, "issues", issue())
    message = question_in_slack(site, provider)
    [file] = site.data.glob("programs/coder/*/work/app.txt")
    assert COMMAND in json.dumps(message["blocks"]) and file.read_text() == "broken\n"
    answer(site, message, "Approve")
    wait_for_comment(provider, "It is mended.")
    assert file.read_text() == "broken\nmended\n"
    [done] = site.expect(status="done")
    assert done["usage"]["totalTokens"] >= 100 and done["usage"]["toolCalls"] == 1

    site.kill()
    site.start()
    deliver(site, "issue_comment", comment("What did you run?"))
    wait_for_comment(provider, f"I ran {COMMAND}.")


def test_a_refusal_reaches_the_agent_and_changes_nothing(site, provider):
    deliver(site, "issues", issue())
    answer(site, question_in_slack(site, provider), "Reject", "Not today.")
    [done] = site.expect(status="done", timeout=PATIENCE)
    assert done["text"].endswith("as a tool call was not approved.")
    [file] = site.data.glob("programs/coder/*/work/app.txt")
    assert file.read_text() == "broken\n"


def test_an_edit_is_shown_as_a_diff_and_then_made(site, provider):
    deliver(site, "issue_comment", comment("Nothing yet."))
    site.expect(status="done", timeout=PATIENCE)
    [work] = site.data.glob("programs/coder/*/work")
    deliver(site, "issue_comment", comment(f"Write {work}/note.txt"))
    message = question_in_slack(site, provider)
    assert "\n+a note" in site.expect(status="pending")[0]["pending"][0]["input"]
    answer(site, message, "Approve")
    wait_for_comment(provider, "It is mended.")
    assert (work / "note.txt").read_text() == "a note\n"
