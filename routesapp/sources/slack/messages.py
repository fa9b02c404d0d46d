"""Replies as Slack messages, through the Web API."""

import html
import re
from typing import Any
from urllib.parse import urlencode

import aiohttp

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.config.sources import SlackSourceSpec
from routesapp.models import Reply
from routesapp.sources import outbound
from routesapp.sources.bodies import at, text_at
from routesapp.sources.protocol import RateLimited

LONGEST = 40_000  # characters
MARKER = "patchbay_reply"  # the type of the metadata that names a message's reply

_ADDRESS = re.compile(r"(#?[\w.-]{1,80})(?:/([0-9]{1,12}\.[0-9]{1,9}))?")
_PASSING = ("internal_error", "fatal_error", "request_timeout", "service_unavailable")
_ADVICE = {
    "not_in_channel": "invite the app to the channel",
    "channel_not_found": "give the channel's id, and invite the app if it is private",
    "missing_scope": "the token needs the scope chat:write",
    "invalid_auth": "the variable in tokenEnv must hold the Bot User OAuth Token",
}


class Messenger:
    def __init__(self, spec: SlackSourceSpec, session: aiohttp.ClientSession) -> None:
        self._spec = spec
        self._session = session

    def lane(self, to: str) -> str:
        return to.partition("/")[0]

    async def find(self, reply: Reply) -> str | None:
        try:
            return await self._search(reply)
        except (Transient, Unreachable):
            raise
        except AgentError:
            return None  # the app may not read there, and twice is better than never

    async def _search(self, reply: Reply) -> str | None:
        channel, thread = _place(reply.to)
        method = "conversations.replies" if thread else "conversations.history"
        query = {
            "channel": channel,
            "oldest": f"{reply.created_at - outbound.CLOCK_SKEW:.0f}",
            "include_all_metadata": "true",
            "limit": "200",
            **({"ts": thread} if thread else {}),
        }
        while True:
            page = await self._call("GET", method, params=query)
            for message in at(page, "messages") or ():
                if at(message, "metadata", "event_payload", "reply_id") == reply.id:
                    return _link(channel)
            if not (cursor := text_at(page, "response_metadata", "next_cursor")):
                return None
            query["cursor"] = cursor

    async def post(self, reply: Reply) -> str:
        channel, thread = _place(reply.to)
        message = {
            "channel": channel,
            # Every ping is markup in angle brackets. Without link_names, "@channel" is just text.
            "text": outbound.fit(html.escape(reply.text, quote=False), LONGEST),
            # A preview is a fetch, which would carry off whatever an agent wrote into the link.
            "unfurl_links": False,
            "unfurl_media": False,
            "metadata": {"event_type": MARKER, "event_payload": {"reply_id": reply.id}},
            **({"thread_ts": thread} if thread else {}),
        }
        posted = await self._call("POST", "chat.postMessage", json=message)
        return _link(text_at(posted, "channel") or channel)

    async def _call(self, verb: str, method: str, **options: Any) -> Any:
        url = f"{self._spec.api_url.rstrip('/')}/{method}"
        token = outbound.token_of(self._spec)
        answered = await outbound.call(self._session, verb, url, token, **options)
        status, wait = answered.response.status, answered.response.headers.get("Retry-After")
        if status >= 300 and status != 429:
            raise wire.failure(status, answered.text, wait)
        said = {"error": "ratelimited"} if status == 429 else answered.json()
        if at(said, "ok"):
            return said
        code = text_at(said, "error") or answered.text
        why = "; ".join(filter(None, (f"Slack says {wire.excerpt(code)}", _ADVICE.get(code))))
        if code in ("ratelimited", "rate_limited"):
            raise RateLimited(why, wire.seconds_to_wait(wait))
        raise Transient(why) if code in _PASSING else AgentError(why)


def _place(to: str) -> tuple[str, str | None]:
    if not (found := _ADDRESS.fullmatch(to)):
        raise AgentError(f"{to[:100]!r} is not in Slack; give a channel, or channel/threadTs")
    return found[1], found[2]


def _link(channel: str) -> str:
    return f"https://slack.com/app_redirect?{urlencode({'channel': channel})}"
