import jwt
import pytest
from aiohttp import web
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa

from routesapp.models import Reply, moments
from routesapp.sources import replies
from routesapp.sources.allowance import BURST
from routesapp.sources.outbound import LANDING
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
