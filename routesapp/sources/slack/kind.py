"""The Slack source."""

import hmac
import html
import os
from typing import Any

from routesapp import topics
from routesapp.bus.lean import Refusal
from routesapp.bus.publish import NewEvent, encode
from routesapp.config.sources import SlackSourceSpec
from routesapp.sources import bodies
from routesapp.sources.bodies import at, text_at
from routesapp.sources.protocol import Ignored, Kind, Posted, fresh, same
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


def receive(spec: SlackSourceSpec, secret: str, posted: Posted) -> NewEvent | Ignored:
    verify(secret, posted)
    raw = bodies.json_object(posted.body)
    if raw.get("type") == "url_verification":
        return Ignored("Slack checked this address.", {"challenge": raw.get("challenge")})
    if raw.get("type") == "app_rate_limited":
        return Ignored("Slack is dropping events, as the app has had over 30,000 in an hour.")
    kind, subtype = text_at(raw, "event", "type"), text_at(raw, "event", "subtype")
    if kind not in ("message", "app_mention") or subtype not in _SPOKEN:
        return Ignored(f"{subtype or kind or text_at(raw, 'type')} is not a new message.")
    if at(raw, "event", "edited"):
        return Ignored("An edit is not a new message.")
    return _new_event(raw, raw["event"])


def _new_event(raw: dict[str, Any], message: dict[str, Any]) -> NewEvent:
    channel, ts = text_at(message, "channel"), text_at(message, "ts")
    if not (channel and ts):
        raise Refusal(400, "The message has no channel or no ts.")
    user = text_at(message, "user") or text_at(message, "bot_id")
    thread = text_at(message, "thread_ts") or ts
    payload = {
        "content": html.unescape(text_at(message, "text") or ""),
        "slack": {"channel": channel, "user": user, "ts": ts, "threadTs": thread},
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


def _is_own(raw: dict[str, Any], message: dict[str, Any]) -> bool:
    app = text_at(message, "app_id") or text_at(message, "bot_profile", "app_id")
    if app and app == raw.get("api_app_id"):
        return True
    user, installs = text_at(message, "user"), raw.get("authorizations")
    return isinstance(installs, list) and any(
        user and at(install, "is_bot") and at(install, "user_id") == user for install in installs
    )


def _steps(spec: SlackSourceSpec, address: str) -> list[str]:
    variable = spec.token_env or "a variable, and name that in tokenEnv"
    return [
        "Create an app at https://api.slack.com/apps.",
        "Under OAuth & Permissions, add the bot scopes app_mentions:read, chat:write and "
        "channels:history, and install the app.",
        f"Put the Signing Secret, from Basic Information, in the variable {spec.secret_env}.",
        f"For replies, put the Bot User OAuth Token in {variable}.",
        f"Restart Patchbay. Under Event Subscriptions, give the request URL {address}",
        "Subscribe to the bot event app_mention, and to message.channels if the app should hear "
        "messages that do not mention it.",
        "Invite the app to a channel, and mention it there.",
    ]


KIND = Kind(_steps, receive, accepted=200, courier=Messenger)
