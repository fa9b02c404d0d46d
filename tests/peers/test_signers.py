"""Deliveries signed by Stripe's and Svix's own SDKs."""

import json
import subprocess

import pytest

SECRET = "whsec_c2lnbmVkIGJ5IHRoZSB2ZW5kb3I="
SIGN = {
    "stripe": """
import stripe
headers = {"Stripe-Signature": stripe.WebhookSignature.generate_signature_header(body, secret)}
""",
    "svix": """
import datetime, svix.webhooks
now = datetime.datetime.now(datetime.UTC)
signature = svix.webhooks.Webhook(secret).sign("msg_1", now, body)
headers = {"svix-id": "msg_1", "svix-signature": signature}
headers["svix-timestamp"] = str(int(now.timestamp()))
""",
}


@pytest.mark.parametrize("vendor", SIGN)
def test_what_the_sdk_signs_is_stored_once(peers, server, vendor):
    server.env["SECRET"] = SECRET
    server.source("in", kind="webhook", secretEnv="SECRET", signature=vendor, typeField="type")
    server.start()
    body = '{"id": "evt_1", "type": "invoice.paid", "name": "Café"}'
    code = f"import json, sys; body, secret = sys.argv[1:]{SIGN[vendor]}print(json.dumps(headers))"
    signed = subprocess.check_output([peers / "signers/bin/python", "-c", code, body, SECRET])
    headers = json.loads(signed) | {"Content-Type": "application/json"}
    first, again, altered = (
        server.request("POST", "/hooks/in", text.encode(), headers, key=None)
        for text in (body, body, body.replace("paid", "void"))
    )
    assert (first.json["duplicate"], again.json["duplicate"], altered.status) == (False, True, 401)
    topic = server.get(f"/api/events/{first.json['id']}")["topic"]
    assert topic == "message.inbound.webhook.in.invoice~paid"
