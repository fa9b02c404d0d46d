"""The Slack source."""

import hmac
import os
from typing import Any

from routesapp import topics
from routesapp.bus.background import in_thread
from routesapp.bus.lean import Refusal
from routesapp.bus.publish import NewEvent, encode
from routesapp.config.sources.slack import SlackSourceSpec
from routesapp.models import Event
from routesapp.sources import bodies
from routesapp.sources.bodies import at, list_at, text_at
from routesapp.sources.protocol import Kind, NoEvent, Posted, Received, fresh, same
from routesapp.sources.slack import content, presses, setup
from routesapp.sources.slack.messages import Messenger

# The subtypes in which someone says something. The rest are edits, deletions, joins and the like.
_SPOKEN = (None, "bot_message", "file_share", "me_message", "thread_broadcast")


def verify(secret: str, posted: Posted) -> None:
    if not (signature := posted.headers.get("x-slack-signature")):
        raise Refusal(401, "There is no X-Slack-Signature header.")
    timestamp = fresh(posted.headers.get("x-slack-request-timestamp", ""))
    digest = hmac.new(os.fsencode(secret), b"v0:%d:%b" % (timestamp, posted.body), "sha256")
    if not same(signature, f"v0={digest.hexdigest()}"):
        raise Refusal(401, "The signature does not match: the app has another Signing Secret.")


def receive(spec: SlackSourceSpec, secret: str, posted: Posted) -> Received:
    verify(secret, posted)
    if not posted.body.lstrip().startswith(b"{") and _is_a_form(posted):
        return presses.receive(spec.name, posted.body)
    raw = bodies.json_object(posted.body)
    if raw.get("type") == "url_verification":
        return NoEvent("Slack checked this address.", {"challenge": raw.get("challenge")})
    if raw.get("type") == "app_rate_limited":
        return NoEvent("Slack is dropping events, as the app has had over 30,000 in an hour.")
    kind, subtype = text_at(raw, "event", "type"), text_at(raw, "event", "subtype")
    edited = at(raw, "event", "edited")
    if kind == "app_mention":  # whatever its subtype
        event = _new_event(raw, raw["event"])
        return _once_as_a_mention(spec, event, raw["event"]["ts"]) if edited else event
    if kind != "message" or subtype not in _SPOKEN:
        return NoEvent(f"{subtype or kind or text_at(raw, 'type')} is not a new message.")
    return NoEvent("An edit is not a new message.") if edited else _new_event(raw, raw["event"])


def _is_a_form(posted: Posted) -> bool:
    return bodies.media_type(posted.headers.get("content-type")) == bodies.FORM


def _new_event(raw: dict[str, Any], message: dict[str, Any]) -> NewEvent:
    channel, ts = text_at(message, "channel"), text_at(message, "ts")
    if not (channel and ts):
        raise Refusal(400, "The message has no channel or no ts.")
    user = text_at(message, "user") or text_at(message, "bot_id")
    thread, words = text_at(message, "thread_ts") or ts, content.of(message)
    named = any(f"<@{bot}{end}" in words for bot in _bot_users(raw) for end in ">|")
    facts = {"channel": channel, "user": user, "ts": ts, "threadTs": thread}
    payload = {
        "content": words,
        "slack": {**facts, "mentioned": named or message["type"] == "app_mention"},
        "raw": raw,
    }
    return NewEvent(
        topics.build("message", "inbound", "slack", channel),
        encode(payload),
        dedup_key=f"{channel}/{ts}",  # not the event's id: a mention arrives as two events
        subject=f"{channel}/{thread}",
        actor=user,
        reply_to=f"{channel}/{thread}",
        own=_is_own(raw, message),
    )


async def _once_as_a_mention(spec: SlackSourceSpec, event: NewEvent, ts: str) -> NewEvent:
    """Slack sends app_mention again at every edit. Only the edit that adds the mention is news."""

    def was_stored_without_it() -> bool:
        thread = Event.objects.filter(topic=event.topic, source=spec.name, subject=event.subject)
        facts = (at(row.payload, "slack") for row in thread.iterator())
        return any(at(each, "ts") == ts and at(each, "mentioned") is False for each in facts)

    if await in_thread(was_stored_without_it):
        event.dedup_key = f"{event.dedup_key}/mention"
    return event


def _bot_users(raw: dict[str, Any]) -> list[str]:
    """The ids of this app's own bot user."""
    installs = (install for install in list_at(raw, "authorizations") if at(install, "is_bot"))
    return [user for install in installs if (user := text_at(install, "user_id"))]


def _is_own(raw: dict[str, Any], message: dict[str, Any]) -> bool:
    app = text_at(message, "app_id") or text_at(message, "bot_profile", "app_id")
    from_this_app = bool(app) and app == raw.get("api_app_id")
    return from_this_app or text_at(message, "user") in _bot_users(raw)


KIND = Kind(setup.steps, receive, courier=Messenger, manifest=setup.manifest)
