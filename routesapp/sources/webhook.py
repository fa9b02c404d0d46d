"""The generic webhook source: Standard Webhooks signatures, or the secret as a bearer token."""

from datetime import UTC, datetime
from typing import Any

from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook

from routesapp import topics
from routesapp.bus.lean import Refusal
from routesapp.bus.publish import NewEvent, encode
from routesapp.config.sources import WebhookSourceSpec
from routesapp.sources import bodies, cloudevent
from routesapp.sources.protocol import Kind, Posted, fresh, same

INBOUND = ("message", "inbound", "webhook")


def verify(secret: str, posted: Posted) -> None:
    secrets = secret.split() if secret.startswith("whsec_") else [secret]  # several, to rotate
    scheme, _, token = posted.headers.get("authorization", "").partition(" ")
    if "webhook-signature" in posted.headers:
        _verify_signature(secrets, posted)
    elif scheme.lower() != "bearer":
        raise Refusal(401, "There is no webhook-signature header, and no bearer token.")
    elif not any(same(token.strip(), one) for one in secrets):
        raise Refusal(401, "The bearer token is not this source's secret.")


def _verify_signature(secrets: list[str], posted: Posted) -> None:
    if not (id_ := posted.headers.get("webhook-id")):
        raise Refusal(401, "There is no webhook-id header, which the signature covers.")
    sent_at = datetime.fromtimestamp(fresh(posted.headers.get("webhook-timestamp", "")), UTC)
    try:
        expected = [Webhook(secret).sign(id_, sent_at, posted.body) for secret in secrets]
    except (ValueError, EmptyWebhookSecretError):
        raise Refusal(401, "To check signatures, the secret must be whsec_ and base64.") from None
    given = posted.headers["webhook-signature"].split()
    if not any(same(signature, one) for signature in given for one in expected):
        raise Refusal(401, "No signature matches: the sender has another secret.")


def receive(spec: WebhookSourceSpec, secret: str, posted: Posted) -> NewEvent:
    verify(secret, posted)
    if event := cloudevent.read(posted):
        return NewEvent(
            topics.build(*INBOUND, spec.name, event.type),
            encode(event.data),
            dedup_key=f"cloudevent:{encode([event.source, event.id])}",
            subject=event.subject or _subject(spec, event.data),
        )
    body = bodies.read(posted.body, posted.headers.get("content-type"))
    id_ = posted.headers.get("webhook-id")
    return NewEvent(
        topics.build(*INBOUND, spec.name),
        encode(body),
        dedup_key=f"id:{id_}" if id_ else None,
        subject=_subject(spec, body),
    )


def _subject(spec: WebhookSourceSpec, body: Any) -> str | None:
    if not (field := spec.subject_field):
        return None
    found = bodies.at(body, field)
    value = bodies.at(body, *field.split(".")) if found is None else found
    return str(value) if type(value) in (str, int) else None


def _steps(spec: WebhookSourceSpec, address: str) -> list[str]:
    return [
        f"Put the sender's whsec_ secret, or else a long random one, in the variable "
        f"{spec.secret_env}, and restart Patchbay.",
        f"Have the sender POST JSON, a form, text or a CloudEvent to {address}",
        'Unless it signs with Standard Webhooks, have it send "Authorization: Bearer <secret>".',
        f"Route the topic {topics.build(*INBOUND, spec.name)}.# to an agent.",
    ]


KIND = Kind(_steps, receive)
