"""The GitHub source."""

import hmac
import os
from dataclasses import replace

from routesapp.bus.lean import Refusal
from routesapp.bus.publish import NewEvent, encode
from routesapp.config.sources.github import GithubSourceSpec
from routesapp.sources import bodies
from routesapp.sources.bodies import text_at
from routesapp.sources.github import authors, marker
from routesapp.sources.github.comments import Commenter
from routesapp.sources.github.events import Happening
from routesapp.sources.protocol import Kind, Posted, Received, same


def verify(secret: str, posted: Posted) -> None:
    if not (signature := posted.headers.get("x-hub-signature-256")):
        raise Refusal(401, "There is no X-Hub-Signature-256 header. Give the webhook a secret.")
    digest = hmac.new(os.fsencode(secret), posted.body, "sha256").hexdigest()
    if not same(signature, f"sha256={digest}"):
        raise Refusal(401, "The signature does not match: the webhook has another secret.")


def receive(spec: GithubSourceSpec, secret: str, posted: Posted) -> Received:
    verify(secret, posted)
    if not (name := posted.headers.get("x-github-event")):
        raise Refusal(400, "There is no X-GitHub-Event header.")
    happening = Happening(name, bodies.json_object(_document(posted)), spec.mention)
    event = NewEvent(
        happening.topic,
        encode(happening.payload),
        dedup_key=posted.headers.get("x-github-delivery"),
        subject=happening.subject,
        actor=happening.sender,
        reply_to=happening.reply_to,
        own=_is_own(happening),
        refusal=authors.refusal(spec.allowed_authors, happening),
    )

    async def after_asking_github(why: str) -> NewEvent:
        return replace(event, refusal=await authors.unless_a_member(spec, happening, why))

    if event.refusal and not event.own and authors.may_be_a_member(spec.allowed_authors, happening):
        return after_asking_github(event.refusal)
    return event


def _is_own(happening: Happening) -> bool:
    """Whether this is Patchbay's comment, or the empty review that GitHub wraps around one."""
    raw = happening.raw
    if happening.event == "pull_request_review":
        empty = text_at(raw, "review", "state") == "commented" and not happening.written
        sender = (happening.sender or "").removesuffix("[bot]").lower()
        return bool(empty and happening.login and sender == happening.login.lower())
    return marker.reply_id_in(text_at(raw, "comment", "body") or "") is not None


def _document(posted: Posted) -> bytes:
    if bodies.media_type(posted.headers.get("content-type")) != bodies.FORM:
        return posted.body
    if not isinstance(payload := bodies.form(posted.body).get("payload"), str):
        raise Refusal(400, "The form has no payload field. Send JSON as application/json.")
    return payload.encode()


def _steps(spec: GithubSourceSpec, address: str) -> list[str]:
    steps = [
        f"Put a long random secret in the variable {spec.secret_env}, and restart Patchbay.",
        "In the settings of the repository, the organization or the GitHub App, add a webhook.",
        f"Give it the payload URL {address} and the same secret. Either content type works.",
        "Choose its events, such as Issues, Issue comments and Pull requests, and save. "
        "GitHub sends a ping, which shows among the recent deliveries.",
    ]
    access = "write access to Issues and Pull requests"
    if spec.private_key_env:
        key = f"put the text of its private key in {spec.private_key_env}"
        steps.append(f"For replies, give the App {access}, install it, and {key}.")
    elif spec.token_env or spec.reply:
        variable = spec.token_env or "a variable, and name that in tokenEnv"
        steps.append(f"For replies, put a token with {access} in {variable}.")
    return steps


KIND = Kind(_steps, receive, courier=Commenter)
