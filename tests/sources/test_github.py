from urllib.parse import urlencode

import pytest
from aiohttp import web

from routesapp.config.sources.github import GithubSourceSpec
from routesapp.models import Event, Reply
from routesapp.sources.github import authors, marker
from routesapp.sources.github.events import Happening
from routesapp.sources.github.kind import receive
from routesapp.sources.protocol import Posted
from tests.sources.providers import SECRET, comment, from_github, issue
from tests.support.waiting import until

REPO = {"repository": {"id": 1, "name": "site.io", "owner": {"login": "acme"}}}


@pytest.mark.parametrize(
    ("event", "raw", "words"),
    [
        ("issues", {"action": "labeled", "label": {"name": "a b"}}, "issues.labeled.a~b"),
        ("pull_request", {"action": "closed"}, "pull_request.closed.unmerged"),
        (
            "pull_request",
            {"action": "closed", "pull_request": {"merged": True}},
            "pull_request.closed.merged",
        ),
        ("push", {"ref": "refs/heads/fix/v1.2"}, "push.fix/v1~2"),
        ("push", {"ref": "refs/tags/labeled"}, "push.labeled"),
        (
            "check_run",
            {"action": "completed", "check_run": {"conclusion": "failure"}},
            "check_run.completed.failure",
        ),
        ("ping", {"issue": 3, "action": [], "commits": [1], "sender": None}, "ping._"),
    ],
)
def test_topics(event, raw, words):
    happening = Happening(event, REPO | raw)
    assert happening.topic == f"message.inbound.github.acme.site~io.{words}"
    assert "acme/site.io" in happening.payload["content"]


def test_a_run_belongs_to_its_pull_request_and_not_to_a_forks():
    pulls = [{"number": n, "base": {"repo": {"id": repo}}} for n, repo in ((3, 9), (4, 1))]
    run = Happening("workflow_run", REPO | {"workflow_run": {"pull_requests": pulls}})
    assert run.reply_to == "acme/site.io#4"


def test_a_form_is_read_as_its_json():
    form = urlencode({"payload": '{"zen": "Café & tea"}'}).encode()
    headers = {k.lower(): v for k, v in from_github("ping", form)[1].items()}
    posted = Posted(headers | {"content-type": "application/x-www-form-urlencoded"}, form)
    draft = receive(GithubSourceSpec(name="hub", secretEnv="S"), SECRET, posted)
    assert draft.topic == "message.inbound.github._._.ping._"
    assert r"Caf\u00e9 & tea" in draft.payload_json


@pytest.mark.parametrize(
    ("raw", "allowed"),
    [
        (issue(association="MEMBER"), True),
        (issue(sender="Helper[bot]"), True),
        (issue(), False),
        (issue(sender="member"), False),
        (issue("labeled", association="MEMBER") | {"sender": {"login": "ben"}}, False),
        ({**REPO, "ref": "refs/heads/main", "sender": {"login": "ben"}}, True),
        ({**REPO, "action": "approved", "comment": "Ship it.", "sender": {"login": "ben"}}, True),
    ],
)
def test_allowed_authors_tests_the_sender(raw, allowed):
    assert (authors.refusal(["MEMBER", "helper[bot]"], Happening("x", raw)) is None) == allowed


def test_a_marker_holds_only_under_its_own_text():
    marked = marker.mark("Fixed.\nSee above.", "r1")
    assert marker.reply_id_in(marked.replace("\n", "\r\n") + "\n") == "r1"
    quoted = "> " + marked.replace("\n", "\n> ")
    for copy in (quoted, f"No! {marked}", f"{marked}\nNo!", marked.replace("r1", "r2")):
        assert marker.reply_id_in(copy) is None


def test_an_issue_runs_once_and_its_comment_starts_nothing(bay, hook, sink, provider):
    delivery = from_github("issues", issue())
    assert [hook("github", *delivery)[1]["duplicate"] for _ in range(2)] == [False, True]
    [post] = until(lambda: provider.posts)
    assert post["path"] == "/repos/acme/site/issues/7/comments"
    hook("github", *from_github("issue_comment", comment(post["body"])))
    bay.expect(reason="synthetic_actor")
    [call] = sink.bodies
    assert call["content"] == "Issue opened by ava in acme/site#7: It breaks\n\nOn start."
    assert (call["subject"], call["payload"]["raw"]) == ("acme/site#7", issue())


def test_a_refused_author_is_kept_with_the_reason(bay, hook, sink):
    bay.source("public", kind="github", secretEnv="SECRET", allowedAuthors=["OWNER"])
    assert hook("public", *from_github("issues", issue()))[0] == 202
    bay.expect(reason="author_not_allowed")
    assert "ava (NONE)" in Event.objects.get(source="public").refusal
    assert not sink.calls


def test_a_refused_author_cannot_answer_an_agents_question(bay, hook, sink):
    bay.source("public", kind="github", secretEnv="SECRET", allowedAuthors=["ava"])
    bay.agent("quinn", kind="http", url=sink.url, conversation="subject")
    sink.answer = lambda body: {"text": "ok"} if "answer" in body else {"pending": {"prompt": "?"}}
    hook("public", *from_github("issues", issue()))
    bay.question()
    for sender in ("ben", "ava"):
        hook("public", *from_github("issue_comment", comment(f"From {sender}.", sender)))
    until(lambda: len(sink.calls) == 2)
    assert sink.bodies[1]["answer"]["text"].endswith("From ava.")


def test_two_bots_in_one_thread_stop_at_the_loop_limit(bay, hook, provider):
    bay.policy(loopLimit={"events": 3, "window": 600})
    for answered in range(4):
        until(lambda count=answered: len(provider.posts) == count)
        hook("github", *from_github("issue_comment", comment("And you?", "other[bot]")))
    bay.expect(reason="loop_limit")
    assert len(provider.posts) == 3


def review_comment(body, **fields):
    written = {"id": 12, "body": body, "user": {"login": "ava"}, **fields}
    return {**REPO, "action": "created", "pull_request": {"number": 7}, "comment": written}


def test_a_review_comment_is_answered_in_its_thread_once(bay, hook, sink, provider):
    provider.after = [lambda: web.Response(status=502)]
    hook(
        "github", *from_github("pull_request_review_comment", review_comment("?", in_reply_to_id=5))
    )
    until(Reply.objects.filter(detail__contains="502").exists)
    bay.advance(2)
    until(Reply.objects.filter(state="sent").exists)
    [post] = provider.posts
    assert post["path"] == "/repos/acme/site.io/pulls/7/comments/5/replies"
    assert provider.requests[1] == ("GET", "/repos/acme/site.io/pulls/7/comments")
    assert sink.bodies[0]["subject"] == "acme/site.io#7"


def test_the_answer_to_a_deleted_review_comment_goes_to_the_pull_request(hook, provider):
    provider.before = [web.Response(status=404)]
    hook("github", *from_github("pull_request_review_comment", review_comment("?")))
    assert until(lambda: provider.posts)[0]["path"] == "/repos/acme/site.io/issues/7/comments"
    assert provider.requests[0] == ("POST", "/repos/acme/site.io/pulls/7/comments/12/replies")


def test_the_empty_review_around_the_bots_own_comment_starts_nothing(bay, hook):
    bay.source("hub", kind="github", secretEnv="SECRET", mention="helper")
    for sender, body, own in (
        ("helper[bot]", None, True),
        ("helper", "Hm", False),
        ("ava", "", False),
    ):
        raw = {"review": {"state": "commented", "body": body}, "sender": {"login": sender}}
        receipt = hook("hub", *from_github("pull_request_review", raw))[1]
        assert Event.objects.get(id=receipt["id"]).own is own


def test_a_private_member_is_looked_up_or_the_drop_says_why_not(bay, hook, provider):
    keys = {"kind": "github", "secretEnv": "SECRET", "allowedAuthors": ["MEMBER"]}
    bay.source("blind", **keys)
    bay.source("hub", **keys, tokenEnv="TOKEN", apiUrl=provider.url)

    def refusal(source, *statuses, **fields):
        public = {"Location": "/orgs/acme/public_members/ava"}  # where GitHub's 302 leads
        provider.before = [web.Response(status=status, headers=public) for status in statuses]
        raw = issue(**{"association": "CONTRIBUTOR", **fields})
        return Event.objects.get(id=hook(source, *from_github("issues", raw))[1]["id"]).refusal

    assert "private membership: give the source a tokenEnv" in refusal("blind")
    assert refusal("hub", association="MEMBER") is None
    assert "private" not in refusal("hub", sender="other[bot]")
    assert provider.requests == []
    assert refusal("hub", 204) is None
    assert provider.requests == [("GET", "/orgs/acme/members/ava")]
    assert "does not list them as a member of acme" in refusal("hub", 404)
    assert "may not read the members of acme" in refusal("hub", 302)
    assert "could not be asked: HTTP 503" in refusal("hub", 503)


@pytest.mark.parametrize(("allowed", "at"), [(False, "@\u200b"), (True, "@")])
def test_an_answer_pings_only_where_the_source_allows(bay, hook, sink, provider, allowed, at):
    keys = {"reply": True, "tokenEnv": "TOKEN", "apiUrl": provider.url, "allowMentions": allowed}
    bay.source("hub", kind="github", secretEnv="SECRET", **keys)
    sink.answer = lambda body: {"text": "@acme/everyone <!-- `@a`"}
    hook("hub", *from_github("issues", issue()))
    assert until(lambda: provider.texts) == [f"{at}acme/everyone &lt;!-- `@a`"]
    assert marker.reply_id_in(provider.posts[0]["body"]) == Reply.objects.get().id


def test_a_long_answer_is_cut_before_it_is_made_harmless(hook, sink, provider):
    sink.answer = lambda body: {"text": "`" + "@ava " * 14_000 + "`"}
    hook("github", *from_github("issues", issue()))
    [text] = until(lambda: provider.texts)
    assert text.endswith("The whole text is in Patchbay.]")
    assert ("@ava" in text, len(text) > 60_000) == (False, True)
