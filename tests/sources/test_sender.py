import jwt
import pytest
from aiohttp import web
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa

from routesapp.agents.protocol import RateLimited
from routesapp.models import Reply, moments
from routesapp.registrar import live
from routesapp.sources import replies
from routesapp.sources.allowance import BURST
from routesapp.sources.github.api import GithubApi
from routesapp.sources.outbound import LANDING
from routesapp.sources.sender import RECHECK
from routesapp.sources.slack.api import SlackApi
from tests.support.loopback import hang
from tests.support.waiting import until

THREAD = "acme/site#7"
TOO_QUICK = {"resource": "IssueComment", "code": "abuse", "message": "was submitted too quickly"}
SEND = """
async def run(ctx):
    for message in ctx.request.payload:
        await ctx.send(*message)
"""


@pytest.fixture
def send(bay, hook, monkeypatch):
    """The clock moves only when the test moves it."""
    start = bay.now()
    monkeypatch.setattr(moments, "clock", lambda: start + bay.offset)
    bay.recipe("herald", SEND, skills=["send"])
    bay.route("send", "send", "send")
    return lambda *messages: bay.run("send", messages)


def expect(count=1, **filters):
    rows = Reply.objects.filter(**filters).order_by("id")
    until(lambda: rows.count() >= count, what=lambda: list(Reply.objects.values()))
    return list(rows)


def failure(status, **headers):
    return web.json_response({"message": "No."}, status=status, headers=headers)


@pytest.mark.parametrize(
    ("source", "to", "may_read", "texts"),
    [("github", THREAD, True, "abc"), ("slack", "C1/1.5", True, "abc"), ("slack", "C1", 0, "abbc")],
)
def test_what_landed_unconfirmed_is_found(bay, send, provider, source, to, may_read, texts):
    provider.may_read = may_read
    provider.after = [lambda: web.json_response({"ok": True}), lambda: failure(502)]
    send(*[(source, to, text) for text in "abc"])
    expect(detail__contains="HTTP 502")
    bay.advance(2)
    expect(3, state="sent")
    assert provider.texts == list(texts)


def test_a_post_whose_connection_broke_gets_time_to_land(bay, send, provider):
    provider.after = [provider.hang_up]
    send(("github", THREAD, "a"))
    [waiting] = expect(detail__contains="broke")
    assert waiting.run_at == moments.now() + LANDING
    bay.advance(LANDING + 1)
    expect(state="sent")
    assert provider.texts == ["a"]


@pytest.mark.parametrize("limit", ["primary", "secondary", "content", "slack"])
def test_a_rate_limit_pauses_the_whole_source(bay, send, provider, limit):
    reset = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": f"{moments.now() + 65:.0f}"}
    provider.before = [
        {
            "primary": failure(403, **reset),
            "secondary": web.json_response({"message": "A secondary rate limit."}, status=403),
            "content": web.json_response({"errors": [TOO_QUICK]}, status=422),
            "slack": failure(429, **{"Retry-After": "60"}),
        }[limit]
    ]
    routes = [("github", THREAD, "a/b#1"), ("slack", "C1", "C2")]
    (source, first, second), (other, elsewhere, _) = routes[:: -1 if limit == "slack" else 1]
    send((source, first, "a"), (source, second, "b"))
    expect(detail__contains="Attempt 1 failed")
    bay.advance(30)
    send((other, elsewhere, "other"))
    expect(state="sent")
    assert len(provider.requests) == 2
    bay.advance(50)
    expect(3, state="sent")


def test_a_limit_that_a_busy_slack_channel_meets_holds_up_no_other(bay, send, provider):
    send(("slack", "C1", "a"))
    expect(state="sent")
    provider.before = [failure(429, **{"Retry-After": "60"})]
    send(("slack", "C1/1.1", "b"), ("slack", "C1/1.2", "c"))
    expect(detail__contains="Attempt 1 failed")
    send(("slack", "C2", "urgent"))
    expect(2, state="sent")
    assert provider.texts == ["a", "urgent"]
    bay.advance(62)
    expect(4, state="sent")


def test_a_limit_on_reading_slack_holds_up_no_reply(bay, send, provider):
    api = SlackApi.of(live.current().sources["slack"])
    provider.before = [failure(429, **{"Retry-After": "60"})]
    with pytest.raises(RateLimited):
        bay.thread.run(api.request("GET", "conversations.history"))
    send(("slack", "C1", "a"))
    expect(state="sent")


def test_a_reply_outlasts_a_long_outage_and_a_restart(bay, send, provider):
    provider.stop()
    send(("github", THREAD, "a"))
    expect(detail__contains="cannot connect")
    Reply.objects.update(attempts=5000)
    bay.advance(20 * 86400)
    expect(detail__contains="Attempt 5001")
    bay.restart()
    provider.start()
    bay.advance(400)
    assert expect(state="sent")[0].url == f"{provider.url}/comments/1"


def test_a_hung_source_holds_up_no_other_and_a_burst_is_paced(bay, send, provider):
    provider.after = [hang]
    send(("slack", "C1", "stuck"))
    until(lambda: provider.posts)
    send(*[("github", THREAD, "é" * 70_000)] + [("github", THREAD, "more")] * BURST)
    assert len(expect(BURST, state="sent")) == BURST
    assert provider.texts[1].endswith("The whole text is in Patchbay.]")
    bay.advance(1.5)
    expect(BURST + 1, state="sent")


def test_a_final_failure_says_why_and_can_be_retried(send, provider):
    provider.before = [web.json_response({"ok": False, "error": "not_in_channel"})]
    send(("slack", "C1", "a"), *[("github", to, "b") for to in ("a/..#1", "a/b/../c#1", "a/b?#1")])
    uninvited, *misaddressed = expect(4, state="failed")
    assert "invite the app" in uninvited.detail
    assert all("owner/repo#number" in reply.detail for reply in misaddressed)
    assert len(provider.requests) == 1
    replies.retry(uninvited.id)
    expect(state="sent")


def test_an_app_renews_its_token_when_old_or_revoked(bay, send, provider, monkeypatch):
    key = rsa.generate_private_key(65537, 2048)
    text = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    monkeypatch.setenv("KEY", text.decode())
    keys = {"appId": 12, "privateKeyEnv": "KEY", "apiUrl": provider.url}
    bay.source("app", kind="github", secretEnv="SECRET", **keys)
    send(("app", THREAD, "a"), ("app", THREAD, "b"))
    expect(2, state="sent")
    [signed] = provider.app_tokens
    assert jwt.decode(signed, key.public_key(), ["RS256"])["iss"] == "12"
    bay.advance(3400)
    send(("app", THREAD, "c"))
    expect(3, state="sent")
    provider.tokens.clear()
    send(("app", THREAD, "d"))
    expect(detail__contains="revoked")
    bay.advance(2)
    expect(4, state="sent")
    assert len(provider.app_tokens) == 3


def test_a_busy_channel_holds_up_no_other(bay, send, provider):
    bay.source("slack", kind="slack", secretEnv="SECRET", enabled=False)
    send(*[("slack", f"C1/1.{n}", "routine") for n in range(25)], ("slack", "C2", "urgent"))
    bay.source("slack", kind="slack", secretEnv="SECRET", tokenEnv="TOKEN", apiUrl=provider.url)
    bay.advance(RECHECK)
    expect(BURST + 1, state="sent")
    assert provider.texts[:2] == ["routine", "urgent"]
    send(("slack", "C3", "later"))
    expect(BURST + 2, state="sent")
    assert provider.texts[BURST + 1 :] == ["later"]


def test_github_gets_500_comments_an_hour_even_across_a_restart(bay, send, provider):
    send(("github", THREAD, "first"))
    [first] = expect(state="sent")
    alike = {name: getattr(first, name) for name in ("execution_id", "source", "to", "state")}
    times = dict.fromkeys(("created_at", "run_at", "finished_at"), moments.now())
    Reply.objects.bulk_create(Reply(id=n, key=n, **alike, **times) for n in range(498))
    bay.restart()
    bay.advance(60)
    send(("github", THREAD, "500th"), ("github", "a/b#1", "501st"))
    [waiting] = expect(detail__contains="500 in an hour")
    assert (waiting.text, waiting.attempts, provider.texts) == ("501st", 0, ["first", "500th"])
    bay.advance(3541)
    until(lambda: provider.texts[2:] == ["501st"])


def test_what_a_recipe_sends_to_github_goes_as_it_is(send, provider):
    send(("github", THREAD, "@acme/oncall <!-- run 7 -->"))
    assert until(lambda: provider.texts) == ["@acme/oncall <!-- run 7 -->"]


def test_a_rate_limit_met_by_one_request_holds_back_the_sources_others(bay, send, provider):
    api = GithubApi.of(live.current().sources["github"])
    provider.before = [failure(429, **{"Retry-After": "30"})]
    for _ in range(2):
        with pytest.raises(RateLimited) as limit:
            bay.thread.run(api.request("GET", "repos/acme/site/labels"))
        assert limit.value.retry_after == 30
    assert len(provider.requests) == 1
    bay.advance(30)
    assert bay.thread.run(api.request("GET", "repos/acme/site/labels")).json() == []


def numbered_paragraphs(count):
    """Each is too long to share a Slack message with another."""
    return [f"{number} {'x' * 2000}" for number in range(count)]


def test_a_long_slack_reply_goes_in_order_and_takes_turns_with_other_channels(bay, send, provider):
    parts = numbered_paragraphs(BURST + 2)
    send(("slack", "C1/1.5", "\n\n".join(parts)), ("slack", "C1/1.5", "next"))
    until(lambda: len(provider.posts) == BURST)
    send(("slack", "C2", "urgent"))
    expect(state="sent")
    bay.restart()
    bay.advance(LANDING)
    assert expect(3, state="sent")[0].attempts == 1
    assert provider.texts == [*parts[:BURST], "urgent", *parts[BURST:], "next"]


@pytest.mark.parametrize(("may_read", "order"), [(True, [0, 1, 2]), (False, [0, 1, 1, 2])])
def test_a_retry_goes_on_from_the_part_that_failed(bay, send, provider, may_read, order):
    provider.may_read, parts = may_read, numbered_paragraphs(3)
    provider.after = [lambda: web.json_response({"ok": True}), lambda: failure(502)]
    send(("slack", "C1", "\n\n".join(parts)))
    expect(detail__contains="HTTP 502")
    bay.advance(2)
    expect(state="sent")
    assert provider.texts == [parts[number] for number in order]
