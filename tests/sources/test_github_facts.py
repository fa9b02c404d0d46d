"""What an agent is told about a GitHub delivery."""

import pytest

from routesapp.config.sources.github import GithubSourceSpec
from routesapp.sources.github.events import Happening
from tests.sources.providers import comment, issue

ENVELOPE = {"repository": {"name": "site", "owner": {"login": "acme"}}, "sender": {"login": "ava"}}
PULL = {"pull_request": {"number": 7, "title": "Fix", "head": {"ref": "fix/it"}, "draft": True}}
ALERT = {
    "dependency": {"package": {"name": "jinja2"}, "manifest_path": "uv.lock"},
    "security_advisory": {"summary": "A sandbox escape", "severity": "high"},
    "security_vulnerability": {"first_patched_version": {"identifier": "3.1.6"}},
}


def payload(event, raw, login=None):
    return Happening(event, ENVELOPE | raw, login).payload


@pytest.mark.parametrize(
    ("state", "words"), [("approved", "approved"), ("changes_requested", "changes requested")]
)
def test_a_review_says_its_verdict(state, words):
    raw = PULL | {"action": "submitted", "review": {"state": state, "body": "See."}}
    happening = Happening("pull_request_review", ENVELOPE | raw)
    headline = f"Pull request review submitted ({words}) by ava in acme/site#7: Fix"
    assert happening.payload["content"] == f"{headline}\n\nSee."
    assert happening.topic.endswith(".pull_request_review.submitted")


@pytest.mark.parametrize(
    ("event", "raw", "body"),
    [
        (
            "pull_request_review_comment",
            {"comment": {"path": "a.md", "line": 3, "diff_hunk": "@@ -1 @@\n+```", "body": "Why?"}},
            "File: a.md\nLine: 3\n````diff\n@@ -1 @@\n+```\n````\n\nWhy?",
        ),
        (
            "status",
            {"state": "failure", "context": "ci/lint", "description": "2 errors", "sha": "ab1"},
            "State: failure\nCheck: ci/lint\nDescription: 2 errors\nCommit: ab1",
        ),
        (
            "deployment_status",
            {"deployment_status": {"state": "error"}, "deployment": {"environment": "live"}},
            "State: error\nEnvironment: live",
        ),
        (
            "dependabot_alert",
            {"alert": ALERT},
            "Package: jinja2\nManifest: uv.lock\nFixed in: 3.1.6\nSummary: A sandbox escape\n"
            "Severity: high",
        ),
        ("create", {"ref": "v2", "ref_type": "tag"}, "Kind: tag\nName: v2"),
        ("repository_dispatch", {"client_payload": {"to": "é"}}, 'Payload: {"to": "é"}'),
        ("secret_scanning_alert", {"alert": {"secret_type": "pat", "secret": "x"}}, "Kind: pat"),
        ("issues", issue("assigned", assignee={"login": "ben"}), "Assignee: ben\n\nOn start."),
        ("not_invented_yet", {"new_thing": {"name": "Zed"}}, "New thing: Zed"),
        (
            "workflow_job",
            {"workflow_job": {"steps": [{"name": "Lint", "conclusion": "failure"}, {"name": "X"}]}},
            "Failed step: Lint",
        ),
    ],
)
def test_an_event_is_more_than_its_headline(event, raw, body):
    assert payload(event, raw)["content"].partition("\n\n")[2] == body


@pytest.mark.parametrize(
    ("event", "raw", "branch"),
    [
        ("push", {"ref": "refs/heads/fix/v1.2"}, "fix/v1.2"),
        ("push", {"ref": "refs/tags/v1"}, None),
        ("pull_request", PULL, "fix/it"),
        ("workflow_run", {"workflow_run": {"head_branch": "main"}}, "main"),
        ("check_run", {"check_run": {"check_suite": {"head_branch": "main"}}}, "main"),
        ("create", {"ref": "next", "ref_type": "branch"}, "next"),
        ("delete", {"ref": "v1", "ref_type": "tag"}, None),
        ("status", {"branches": [{"name": "main"}]}, "main"),
        ("deployment_status", {"deployment": {"ref": "main", "sha": "ab1"}}, "main"),
        ("deployment_status", {"deployment": {"ref": "ab1", "sha": "ab1"}}, None),
        ("issues", issue(), None),
    ],
)
def test_the_branch(event, raw, branch):
    assert payload(event, raw)["github"]["branch"] == branch


def test_a_filter_on_drafts_bots_or_mentions_is_one_line():
    def facts(event, raw, login=None):
        found = payload(event, raw, login)["github"]
        return [found[name] for name in ("draft", "senderIsBot", "mentioned")]

    login = GithubSourceSpec(name="hub", secretEnv="S", mention="@helper[bot]").mention
    assert facts("pull_request", PULL) == [True, False, False]
    assert facts("issue_comment", comment("@helper", "ci[bot]"), login) == [False, True, True]
    assert facts("issue_comment", comment("@helper")) == [False, False, False]
    above = {"issue": {"title": "@helper", "body": "@helper", "draft": True}}
    assert facts("issues", above, login) == [True, False, True]
    assert facts("issue_comment", comment("+1") | above, login) == [True, False, False]
