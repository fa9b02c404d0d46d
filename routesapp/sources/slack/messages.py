"""Replies as Slack messages, through the Web API."""

import asyncio
import re
from typing import Any
from urllib.parse import urlencode

from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.bus.background import in_thread
from routesapp.config.sources.slack import SlackSourceSpec
from routesapp.models import Approval, Reply
from routesapp.sources import outbound
from routesapp.sources.bodies import at, text_at
from routesapp.sources.protocol import Landed
from routesapp.sources.slack import mrkdwn, questions
from routesapp.sources.slack.api import SlackApi

LONGEST = 100_000  # characters of one reply, over all of its messages
MARKER = "patchbay_reply"  # the type of the metadata that names a message's reply

_ONLY_FOR = "/@"  # in the address of a refusal, before the member who alone sees it
_ADDRESS = re.compile(r"(#?[\w.-]{1,80})(?:/([0-9]{1,12}\.[0-9]{1,9}))?")


class Messenger:
    """Posts a long reply in parts, one at each call. Each part's metadata has its number."""

    def __init__(self, spec: SlackSourceSpec) -> None:
        self.api: outbound.Api = SlackApi.of(spec)
        self._parts_posted: dict[str, int] = {}  # by the id of an unfinished reply

    def lane(self, to: str) -> str:
        return to.partition("/")[0]

    async def find(self, reply: Reply) -> Landed | None:
        if reply.kind == Reply.Kind.DECISION or _is_private(reply):
            return None  # an edit can be made twice, and a private message cannot be looked for
        try:
            first = await self._count_parts(reply)
        except (Transient, Unreachable):
            raise
        except AgentError:
            return None  # the app may not read there, and twice is better than never
        if self._parts_posted.get(reply.id, 0) < len(await _parts(reply)):
            return None
        del self._parts_posted[reply.id]
        return _landed(_place(reply.to)[0], first)

    async def _count_parts(self, reply: Reply) -> str | None:
        """Note the last part of this reply that is in the thread. Gives the ts of its first."""
        channel, thread = _place(reply.to)
        method = "conversations.replies" if thread else "conversations.history"
        query = {
            "channel": channel,
            "oldest": f"{reply.created_at - outbound.CLOCK_SKEW:.0f}",
            "include_all_metadata": "true",
            "limit": "200",
            **({"ts": thread} if thread else {}),
        }
        first = None
        while True:
            page = (await self.api.request("GET", method, params=query)).json()
            for message in at(page, "messages") or ():
                mark = at(message, "metadata", "event_payload")
                if at(mark, "reply_id") == reply.id:
                    number = at(mark, "part") or LONGEST  # one with no number is the whole reply
                    self._parts_posted[reply.id] = max(number, self._parts_posted.get(reply.id, 0))
                    first = text_at(message, "ts") if number == 1 else first
            if not (cursor := text_at(page, "response_metadata", "next_cursor")):
                return first
            query["cursor"] = cursor

    async def post(self, reply: Reply) -> Landed:
        if reply.kind == Reply.Kind.DECISION:
            return await self._show_decision(reply)
        if _is_private(reply):
            return await self._post_privately(reply)
        begun_elsewhere = reply.url and reply.id not in self._parts_posted  # or before a restart
        if begun_elsewhere and (found := await self.find(reply)):
            return found
        parts, number = await _parts(reply), self._parts_posted.get(reply.id, 0) + 1
        landed = await self._post_part(reply, number, parts[number - 1])
        self._parts_posted[reply.id] = number
        if number == len(parts):
            del self._parts_posted[reply.id]
        return landed._replace(whole=number == len(parts))

    async def _post_part(self, reply: Reply, number: int, part: dict[str, Any]) -> Landed:
        mark = {"reply_id": reply.id, "part": number}
        message = {
            **_addressed(reply.to),
            **part,  # without link_names, "@channel" is just text
            # A preview is a fetch, which would carry off whatever an agent wrote into the link.
            "unfurl_links": False,
            "unfurl_media": False,
            "metadata": {"event_type": MARKER, "event_payload": mark},
        }
        posted = (await self.api.request("POST", "chat.postMessage", json=message)).json()
        return _landed(text_at(posted, "channel") or message["channel"], text_at(posted, "ts"))

    async def _show_decision(self, reply: Reply) -> Landed:
        """Edit the message that asked. That one went first, as both have the same address."""
        asked = Reply.objects.filter(
            execution_id=reply.execution_id, approval_id=reply.approval_id, kind=Reply.Kind.ASK
        )
        if not (posted_as := await in_thread(asked.values_list("posted_as", flat=True).first)):
            raise AgentError("the question was not posted, so there is no message to edit")
        channel, _, ts = posted_as.partition("/")
        edit = {"channel": channel, "ts": ts, **await in_thread(_approval_message, reply)}
        await self.api.request("POST", "chat.update", json=edit)
        return _landed(channel, ts)

    async def _post_privately(self, reply: Reply) -> Landed:
        to, _, member = reply.to.partition(_ONLY_FOR)
        message = {**_addressed(to), "user": member, "text": mrkdwn.render(reply.text)}
        await self.api.request("POST", "chat.postEphemeral", json=message)
        return _landed(message["channel"], None)


def _is_private(reply: Reply) -> bool:
    return reply.kind == Reply.Kind.REFUSAL and _ONLY_FOR in reply.to


def _approval_message(reply: Reply) -> dict[str, Any]:
    approvals = Approval.objects.select_related("execution")
    return questions.message(approvals.get(id=reply.approval_id or ""))


async def _parts(reply: Reply) -> list[dict[str, Any]]:
    """The content of each message that the reply takes."""
    if reply.kind == Reply.Kind.ASK:
        return [await in_thread(_approval_message, reply)]
    note = outbound.CUT if len(reply.text) > LONGEST else ""
    rendered = await asyncio.to_thread(mrkdwn.render, reply.text[:LONGEST])
    return [{"text": text} for text in await asyncio.to_thread(mrkdwn.split, rendered + note)]


def _addressed(to: str) -> dict[str, Any]:
    channel, thread = _place(to)
    return {"channel": channel, **({"thread_ts": thread} if thread else {})}


def _place(to: str) -> tuple[str, str | None]:
    if not (found := _ADDRESS.fullmatch(to)):
        raise AgentError(f"{to[:100]!r} is not in Slack; give a channel, or channel/threadTs")
    return found[1], found[2]


def _landed(channel: str, ts: str | None) -> Landed:
    url = f"https://slack.com/app_redirect?{urlencode({'channel': channel})}"
    return Landed(url, posted_as=ts and f"{channel}/{ts}")
