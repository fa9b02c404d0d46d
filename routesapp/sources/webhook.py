"""The generic webhook source: any body, from a sender that knows the secret."""

import json
from typing import Any

from routesapp import topics
from routesapp.bus.publish import NewEvent, encode
from routesapp.config.sources.webhook import Signature, WebhookSourceSpec
from routesapp.sources import bodies, cloudevent
from routesapp.sources.protocol import Kind, Posted
from routesapp.sources.signatures import SCHEMES

INBOUND = ("message", "inbound", "webhook")


def verify(secret: str, posted: Posted, signature: Signature | None = None) -> None:
    secrets = secret.split() if secret.startswith("whsec_") else [secret]  # several, to rotate
    SCHEMES[signature].verify(secrets, posted)


def receive(spec: WebhookSourceSpec, secret: str, posted: Posted) -> NewEvent:
    verify(secret, posted, spec.signature)
    if event := cloudevent.read(posted):
        return NewEvent(
            topics.build(*INBOUND, spec.name, event.type),
            encode(event.data),
            dedup_key=f"cloudevent:{encode([event.source, event.id])}",
            subject=event.subject or _field(event.data, spec.subject_field),
            cloud_event_json=encode(event.attributes),
        )
    body = bodies.read(posted.body, posted.headers.get("content-type"))
    id_ = SCHEMES[spec.signature].delivery_id(posted, body)
    last_word = [_field(body, spec.type_field)] if spec.type_field else []
    return NewEvent(
        topics.build(*INBOUND, spec.name, *last_word),
        encode(body),
        dedup_key=f"id:{id_}" if id_ else None,
        subject=_field(body, spec.subject_field),
    )


def _field(body: Any, name: str | None) -> str | None:
    """The value of a field, as text. Dots in its name reach into nested objects."""
    if not name:
        return None
    found = bodies.at(body, name)
    value = bodies.at(body, *name.split(".")) if found is None else found
    if isinstance(value, int | float):
        return json.dumps(value)
    return value if isinstance(value, str) else None


def _steps(spec: WebhookSourceSpec, address: str) -> list[str]:
    secret = f"In the variable {spec.secret_env}, put {SCHEMES[spec.signature].secret}."
    restart = f"{secret} Restart Patchbay."
    route = f"Route the topic {spec.topic_pattern} to an agent."
    if spec.signature:
        return [f"At the sender, add a webhook with the address {address}", restart, route]
    return [
        restart,
        f"Have the sender POST JSON, a form, text or a CloudEvent to {address}",
        'Unless it signs with Standard Webhooks, have it send "Authorization: Bearer <secret>".',
        route,
    ]


KIND = Kind(_steps, receive)
