"""The examples that the providers publish."""

import pytest

from routesapp.bus.lean import Refusal
from routesapp.models import moments
from routesapp.sources import webhook
from routesapp.sources.github import kind as github
from routesapp.sources.protocol import Posted
from routesapp.sources.slack import kind as slack

GITHUB = {
    "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
}
SLACK = {
    "x-slack-request-timestamp": "1531420618",
    "x-slack-signature": "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503",
}
SLACK_BODY = (
    b"token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V"
    b"&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text="
    b"&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmib"
    b"IGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c"
)
STANDARD = {
    "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
    "webhook-timestamp": "1614265330",
    "webhook-signature": "v1,b2xk v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
}
ROTATING = "whsec_bmV3ZXI= whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"


@pytest.mark.parametrize(
    ("kind", "secret", "headers", "body", "sent_at"),
    [
        (github, "It's a Secret to Everybody", GITHUB, b"Hello, World!", 0),
        (slack, "8f742231b10e8888abcd99yyyzzz85a5", SLACK, SLACK_BODY, 1531420618),
        (webhook, ROTATING, STANDARD, b'{"test": 2432232314}', 1614265330),
    ],
    ids=["github", "slack", "standard"],
)
def test_the_example_verifies_and_no_change_to_it_does(
    monkeypatch, kind, secret, headers, body, sent_at
):
    monkeypatch.setattr(moments, "clock", lambda: sent_at + 300)
    kind.verify(secret, Posted(headers, body))
    changed = [Posted(headers, body + b" "), Posted({}, body)]
    changed += [Posted(headers | {name: "é²"}, body) for name in headers]
    for posted in changed:
        with pytest.raises(Refusal) as refusal:
            kind.verify(secret, posted)
        assert refusal.value.status == 401
    for off in (301, -301) if sent_at else ():
        monkeypatch.setattr(moments, "clock", lambda off=off: sent_at + off)
        with pytest.raises(Refusal, match="301 s off"):
            kind.verify(secret, Posted(headers, body))
