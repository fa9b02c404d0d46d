"""Replies as Slack messages, through the Web API."""

import asyncio
import re
from urllib.parse import urlencode

from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.config.sources.slack import SlackSourceSpec
from routesapp.models import Reply
from routesapp.sources import outbound
from routesapp.sources.bodies import at, text_at
from routesapp.sources.protocol import Landed
from routesapp.sources.slack import mrkdwn
from routesapp.sources.slack.api import SlackApi

LONGEST = 100_000  # characters of one reply, over all of its messages
MARKER = "patchbay_reply"  # the type of the metadata that names a message's reply

_ADDRESS = re.compile(r"(#?[\w.-]{1,80})(?:/([0-9]{1,12}\.[0-9]{1,9}))?")


class Messenger:
    """Posts a long reply in parts, one at each call. Each part's metadata has its number."""

    def __init__(self, spec: SlackSourceSpec) -> None:
        self.api: outbound.Api = SlackApi.of(spec)
        self._parts_posted: dict[str, int] = {}  # by the id of an unfinished reply

    def lane(self, to: str) -> str:
        return to.partition("/")[0]

    async def find(self, reply: Reply) -> str | None:
        try:
            await self._count_parts(reply)
        except (Transient, Unreachable):
            raise
        except AgentError:
            return None  # the app may not read there, and twice is better than never
        if self._parts_posted.get(reply.id, 0) < len(await _parts(reply)):
            return None
        del self._parts_posted[reply.id]
        return _link(_place(reply.to)[0])

    async def _count_parts(self, reply: Reply) -> None:
        """Note the last part of this reply that is in the thread."""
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
                mark = at(message, "metadata", "event_payload")
                if at(mark, "reply_id") == reply.id:
                    number = at(mark, "part") or LONGEST  # one with no number is the whole reply
                    self._parts_posted[reply.id] = max(number, self._parts_posted.get(reply.id, 0))
            if not (cursor := text_at(page, "response_metadata", "next_cursor")):
                return
            query["cursor"] = cursor

    async def post(self, reply: Reply) -> Landed:
        begun_elsewhere = reply.url and reply.id not in self._parts_posted  # or before a restart
        if begun_elsewhere and (url := await self.find(reply)):
            return Landed(url)
        parts, number = await _parts(reply), self._parts_posted.get(reply.id, 0) + 1
        url = await self._post_part(reply, number, parts[number - 1])
        self._parts_posted[reply.id] = number
        if number == len(parts):
            del self._parts_posted[reply.id]
        return Landed(url, whole=number == len(parts))

    async def _post_part(self, reply: Reply, number: int, text: str) -> str:
        channel, thread = _place(reply.to)
        mark = {"reply_id": reply.id, "part": number}
        message = {
            "channel": channel,
            "text": text,  # without link_names, "@channel" is just text
            # A preview is a fetch, which would carry off whatever an agent wrote into the link.
            "unfurl_links": False,
            "unfurl_media": False,
            "metadata": {"event_type": MARKER, "event_payload": mark},
            **({"thread_ts": thread} if thread else {}),
        }
        posted = (await self.api.request("POST", "chat.postMessage", json=message)).json()
        return _link(text_at(posted, "channel") or channel)


async def _parts(reply: Reply) -> list[str]:
    note = outbound.CUT if len(reply.text) > LONGEST else ""
    return await asyncio.to_thread(lambda: mrkdwn.split(mrkdwn.render(reply.text[:LONGEST]) + note))


def _place(to: str) -> tuple[str, str | None]:
    if not (found := _ADDRESS.fullmatch(to)):
        raise AgentError(f"{to[:100]!r} is not in Slack; give a channel, or channel/threadTs")
    return found[1], found[2]


def _link(channel: str) -> str:
    return f"https://slack.com/app_redirect?{urlencode({'channel': channel})}"
