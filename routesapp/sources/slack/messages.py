"""Replies as Slack messages, through the Web API."""

import asyncio
import re
from urllib.parse import urlencode

from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.config.sources.slack import SlackSourceSpec
from routesapp.models import Reply
from routesapp.sources import outbound
from routesapp.sources.bodies import at, text_at
from routesapp.sources.slack import mrkdwn
from routesapp.sources.slack.api import SlackApi

LONGEST = 40_000  # characters
MARKER = "patchbay_reply"  # the type of the metadata that names a message's reply

_ADDRESS = re.compile(r"(#?[\w.-]{1,80})(?:/([0-9]{1,12}\.[0-9]{1,9}))?")


class Messenger:
    def __init__(self, spec: SlackSourceSpec) -> None:
        self.api: outbound.Api = SlackApi.of(spec)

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
            page = (await self.api.request("GET", method, params=query)).json()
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
            # Without link_names, "@channel" is just text.
            "text": await asyncio.to_thread(mrkdwn.render, outbound.fit(reply.text, LONGEST)),
            # A preview is a fetch, which would carry off whatever an agent wrote into the link.
            "unfurl_links": False,
            "unfurl_media": False,
            "metadata": {"event_type": MARKER, "event_payload": {"reply_id": reply.id}},
            **({"thread_ts": thread} if thread else {}),
        }
        posted = (await self.api.request("POST", "chat.postMessage", json=message)).json()
        return _link(text_at(posted, "channel") or channel)


def _place(to: str) -> tuple[str, str | None]:
    if not (found := _ADDRESS.fullmatch(to)):
        raise AgentError(f"{to[:100]!r} is not in Slack; give a channel, or channel/threadTs")
    return found[1], found[2]


def _link(channel: str) -> str:
    return f"https://slack.com/app_redirect?{urlencode({'channel': channel})}"
