"""Webhooks signed as each vendor's documentation says."""

import base64
import gzip
import hmac
import json
from typing import get_args

import pytest

from routesapp.bus.lean import Refusal
from routesapp.config.sources.webhook import Signature, WebhookSourceSpec
from routesapp.models import Event, moments
from routesapp.sources.protocol import Posted
from routesapp.sources.signatures import SCHEMES
from routesapp.sources.webhook import receive

SECRET = "whsec_" + base64.b64encode(b"the key").decode()
OTHER = "whsec_" + base64.b64encode(b"another").decode()
TIMED = ("gitlab signing", "linear", "stripe", "svix", "svix unbranded")
SENDERS = (*TIMED, "gitlab", "gitlab 16", "pagerduty", "sentry")


def delivery(sender, id_="1", secret=SECRET, age=0):
    now = int(moments.now() - age)
    data = {"id": f"evt_{id_}", "type": "thing.done"}
    body = json.dumps(data | ({"webhookTimestamp": now * 1000} if sender == "linear" else {}))

    def digest(text):
        return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()

    def standard(brand):
        signed = hmac.digest(base64.b64decode(secret[6:]), f"{id_}.{now}.{body}".encode(), "sha256")
        signature = f"v1,b2xk v1,{base64.b64encode(signed).decode()}"
        return {f"{brand}-id": id_, f"{brand}-timestamp": str(now), f"{brand}-signature": signature}

    headers = {
        "gitlab": {"x-gitlab-token": secret, "idempotency-key": id_, "x-gitlab-event-uuid": "a"},
        "gitlab 16": {"x-gitlab-token": secret, "x-gitlab-event-uuid": "shared"},
        "gitlab signing": standard("webhook"),
        "linear": {"linear-signature": digest(body), "linear-delivery": id_},
        "pagerduty": {"x-pagerduty-signature": f"v1=00, v1={digest(body)}", "x-webhook-id": id_},
        "sentry": {"sentry-hook-signature": digest(body), "request-id": id_},
        "stripe": {"stripe-signature": f"t={now},v1=00,v1={digest(f'{now}.{body}')},v0=00"},
        "svix": standard("svix"),
        "svix unbranded": standard("webhook"),
    }[sender]
    return Posted(headers | {"content-type": "application/json"}, body.encode())


def read(sender, posted, secret=SECRET):
    spec = WebhookSourceSpec(
        name="in", secretEnv="S", signature=sender.split()[0], typeField="type"
    )
    return receive(spec, secret, posted)


def test_every_signature_that_a_file_may_name_has_its_scheme():
    assert set(SCHEMES) == {None, *get_args(Signature)}


@pytest.mark.parametrize("sender", SENDERS)
def test_a_delivery_verifies_and_its_retry_has_the_same_key(sender):
    first = read(sender, delivery(sender, age=200))
    retry = read(sender, delivery(sender), f"{OTHER} {SECRET}")
    assert first.topic == "message.inbound.webhook.in.thing~done"
    assert first.dedup_key == retry.dedup_key != read(sender, delivery(sender, "2")).dedup_key


@pytest.mark.parametrize("sender", SENDERS)
def test_nothing_else_verifies(sender):
    good = delivery(sender)
    bad = [
        delivery(sender, secret=OTHER),
        Posted({"authorization": f"Bearer {SECRET}"}, good.body),
        Posted(dict.fromkeys(good.headers, "é²"), good.body),
    ]
    if "x-gitlab-token" not in good.headers:
        bad.append(Posted(good.headers, good.body + b" "))
    if sender in TIMED:
        bad += [delivery(sender, age=400), delivery(sender, age=-400)]
    for posted in bad:
        with pytest.raises(Refusal) as refusal:
            read(sender, posted)
        assert refusal.value.status == 401


def test_each_is_stored_once_and_linear_hears_200(bay, hook, monkeypatch):
    monkeypatch.setenv("KEY", SECRET)
    for sender, status in ("linear", 200), ("stripe", 202):
        bay.source(sender, kind="webhook", secretEnv="KEY", signature=sender)
        headers, body, _ = delivery(sender)
        answers = [hook(sender, body, headers) for _ in range(2)]
        assert [(code, a["duplicate"]) for code, a in answers] == [(status, False), (status, True)]


def test_a_gzipped_body_may_be_signed_before_or_after(bay, hook, monkeypatch):
    monkeypatch.setenv("KEY", "key")
    bay.source("sentry", kind="webhook", secretEnv="KEY", signature="sentry")
    packed = gzip.compress(b"Hello")
    for signed in b"Hello", packed:
        signature = hmac.new(b"key", signed, "sha256").hexdigest()
        headers = {"Content-Encoding": "gzip", "Sentry-Hook-Signature": signature}
        assert Event.objects.get(id=hook("sentry", packed, headers)[1]["id"]).payload == "Hello"
