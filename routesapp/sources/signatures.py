"""How each sender of webhooks proves itself, and how it names a delivery. One row for each."""

import hashlib
import hmac
import os
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook

from routesapp.bus.lean import Refusal
from routesapp.config.sources.webhook import Signature
from routesapp.sources import bodies
from routesapp.sources.protocol import Posted, fresh, same


class Scheme(NamedTuple):
    verify: Callable[[list[str], Posted], None]  # takes the secrets; raises Refusal
    delivery_id: Callable[[Posted, Any], str | None]  # takes the payload too; the same on a retry
    secret: str  # what the sender calls the secret, for the steps on the source's page


def _header(posted: Posted, name: str) -> str:
    if not (value := posted.headers.get(name.lower(), "").strip()):
        raise Refusal(401, f"There is no {name} header.")
    return value


def _signed_bodies(posted: Posted) -> list[bytes]:
    """A sender may sign before it compresses, or after."""
    return [posted.body, posted.compressed] if posted.compressed else [posted.body]


def _hex_digests(secrets: list[str], posted: Posted, prefix: bytes = b"") -> list[str]:
    return [
        hmac.digest(os.fsencode(secret), prefix + body, "sha256").hex()
        for secret in secrets
        for body in _signed_bodies(posted)
    ]


def _must_match(given: Iterable[str], expected: list[str]) -> None:
    if not any(same(signature, one) for signature in given for one in expected):
        raise Refusal(401, "No signature matches: the sender has another secret.")


def _listed(header: str, key: str) -> list[str]:
    """The values of one key, in a header such as "t=1,v1=ab,v1=cd"."""
    pairs = (item.strip().partition("=") for item in header.split(","))
    return [value for name, _, value in pairs if name == key]


def _standard(secrets: list[str], posted: Posted, brand: str = "webhook") -> None:
    """Standard Webhooks: the id, the time and the body are signed, with a key in base64."""
    given, id_ = _header(posted, f"{brand}-signature"), _header(posted, f"{brand}-id")
    sent_at = datetime.fromtimestamp(fresh(posted.headers.get(f"{brand}-timestamp", "")), UTC)
    try:
        signers = [Webhook(secret) for secret in secrets]
        expected = [s.sign(id_, sent_at, body) for s in signers for body in _signed_bodies(posted)]
    except (ValueError, EmptyWebhookSecretError):
        raise Refusal(401, "To check signatures, the secret must be whsec_ and base64.") from None
    _must_match(given.split(), expected)


def _standard_or_bearer(secrets: list[str], posted: Posted) -> None:
    scheme, _, token = posted.headers.get("authorization", "").partition(" ")
    if "webhook-signature" in posted.headers:
        _standard(secrets, posted)
    elif scheme.lower() != "bearer":
        why = "There is no webhook-signature header, and no bearer token."
        raise Refusal(401, f"{why} If the sender signs in its own way, set the source's signature.")
    elif not any(same(token.strip(), secret) for secret in secrets):
        raise Refusal(401, "The bearer token is not this source's secret.")


def _gitlab(secrets: list[str], posted: Posted) -> None:
    """A signing token follows Standard Webhooks. A secret token is sent as it is."""
    if "webhook-signature" in posted.headers and secrets[0].startswith("whsec_"):
        _standard(secrets, posted)
    elif not any(same(_header(posted, "X-Gitlab-Token"), secret) for secret in secrets):
        raise Refusal(401, "The X-Gitlab-Token header is not this source's secret.")


def _linear(secrets: list[str], posted: Posted) -> None:
    _must_match([_header(posted, "Linear-Signature")], _hex_digests(secrets, posted))
    milliseconds = bodies.json_object(posted.body).get("webhookTimestamp")
    if milliseconds is not None:
        fresh(str(milliseconds // 1000) if isinstance(milliseconds, int) else "")


def _pagerduty(secrets: list[str], posted: Posted) -> None:
    given = _listed(_header(posted, "X-PagerDuty-Signature"), "v1")
    _must_match(given, _hex_digests(secrets, posted))


def _sentry(secrets: list[str], posted: Posted) -> None:
    """Sentry-Hook-Timestamp is not signed, so checking it would prove nothing."""
    _must_match([_header(posted, "Sentry-Hook-Signature")], _hex_digests(secrets, posted))


def _stripe(secrets: list[str], posted: Posted) -> None:
    """The key is the whole whsec_ text, which is not decoded."""
    header = _header(posted, "Stripe-Signature")
    sent_at = fresh(next(iter(_listed(header, "t")), ""))
    _must_match(_listed(header, "v1"), _hex_digests(secrets, posted, b"%d." % sent_at))


def _svix(secrets: list[str], posted: Posted) -> None:
    """Svix's customers may have it send the unbranded headers of Standard Webhooks."""
    _standard(secrets, posted, "svix" if _svix_id_header(posted) == "svix-id" else "webhook")


def _svix_id_header(posted: Posted) -> str:
    unbranded = "webhook-signature" in posted.headers and "svix-signature" not in posted.headers
    return "webhook-id" if unbranded else "svix-id"


def _from_header(name: str, posted: Posted, payload: Any) -> str | None:
    return posted.headers.get(name)


def _gitlab_id(posted: Posted, payload: Any) -> str | None:
    if key := posted.headers.get("webhook-id") or posted.headers.get("idempotency-key"):
        return key
    # Before GitLab 17.4 there is only this, which an event shares with those that it triggers.
    shared = posted.headers.get("x-gitlab-event-uuid")
    return shared and f"{shared}:{hashlib.sha256(posted.body).hexdigest()}"


def _pagerduty_id(posted: Posted, payload: Any) -> str | None:
    return posted.headers.get("x-webhook-id") or bodies.text_at(payload, "event", "id")


def _stripe_id(posted: Posted, payload: Any) -> str | None:
    return bodies.text_at(payload, "id")


def _svix_id(posted: Posted, payload: Any) -> str | None:
    return posted.headers.get(_svix_id_header(posted))


SCHEMES: dict[Signature | None, Scheme] = {
    None: Scheme(
        _standard_or_bearer,
        partial(_from_header, "webhook-id"),
        "the sender's whsec_ secret, or else a long random one",
    ),
    "gitlab": Scheme(_gitlab, _gitlab_id, "the webhook's signing token, or its secret token"),
    "linear": Scheme(_linear, partial(_from_header, "linear-delivery"), "the signing secret"),
    "pagerduty": Scheme(_pagerduty, _pagerduty_id, "the v3 webhook subscription's secret"),
    "sentry": Scheme(_sentry, partial(_from_header, "request-id"), "the Client Secret"),
    "stripe": Scheme(_stripe, _stripe_id, "the endpoint's whsec_ signing secret"),
    "svix": Scheme(_svix, _svix_id, "the endpoint's whsec_ signing secret"),
}
