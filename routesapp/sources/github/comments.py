"""Replies as comments on an issue or a pull request, or in a thread of a review."""

import asyncio
import re
import time
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from routesapp.agents.protocol import AgentError
from routesapp.config.sources.github import GithubSourceSpec
from routesapp.models import Reply
from routesapp.sources import outbound
from routesapp.sources.bodies import text_at
from routesapp.sources.github import markdown, marker
from routesapp.sources.github.api import GithubApi
from routesapp.sources.protocol import Landed

LONGEST = 65536  # characters
_ADDRESS = re.compile(
    r"([\w-]{1,100}/(?!\.\.?#)[\w.-]{1,100})#([1-9]\d{0,17})(?:/([1-9]\d{0,17}))?", re.ASCII
)


class Thread(NamedTuple):
    """The API's paths for listing a thread's comments, and for adding one."""

    comments: str
    new_comment: str


class Commenter:
    def __init__(self, spec: GithubSourceSpec) -> None:
        self._spec = spec
        self.api: outbound.Api = GithubApi.of(spec)

    def lane(self, to: str) -> str:
        return ""  # GitHub counts what an account creates anywhere

    async def find(self, reply: Reply) -> Landed | None:
        for thread in _threads(reply.to):
            if (url := await self._search(thread, reply)) is not None:
                return Landed(url)
        return None

    async def _search(self, thread: Thread, reply: Reply) -> str | None:
        since = time.gmtime(reply.created_at - outbound.CLOCK_SKEW)
        query = {"since": time.strftime("%Y-%m-%dT%H:%M:%SZ", since), "per_page": "100"}
        while True:
            page = await self.api.request("GET", thread.comments, params=query)
            for comment in page.json():
                if marker.reply_id_in(text_at(comment, "body") or "") == reply.id:
                    return text_at(comment, "html_url") or ""
            if not (following := page.response.links.get("next")):
                return None
            # Only its query is taken, so that the token goes to apiUrl and nowhere else.
            query = dict(parse_qsl(urlsplit(str(following["url"])).query))

    async def post(self, reply: Reply) -> Landed:
        first, *others = _threads(reply.to)
        body = marker.mark(await asyncio.to_thread(self._text, reply), reply.id)
        try:
            return await self._add(first, body)
        except AgentError as error:
            if others and error.http_status == 404:  # the review comment has been deleted
                return await self._add(others[0], body)
            raise

    async def _add(self, thread: Thread, body: str) -> Landed:
        created = await self.api.request("POST", thread.new_comment, json={"body": body})
        return Landed(text_at(created.json(), "html_url") or "")

    def _text(self, reply: Reply) -> str:
        """What a recipe sends is its own words. An agent's may echo a stranger's."""
        limit = room = LONGEST - marker.ROOM
        if reply.kind == Reply.Kind.MESSAGE:
            return outbound.fit(reply.text, limit)
        while True:  # cutting comes first, as a cut can turn code into prose
            note = outbound.CUT if len(reply.text) > room else ""
            text = markdown.with_nothing_hidden(reply.text[:room])
            text = (text if self._spec.allow_mentions else markdown.without_pings(text)) + note
            if len(text) <= limit:
                return text
            room = min(room, len(reply.text)) * limit // len(text) - len(outbound.CUT)


def _threads(to: str) -> list[Thread]:
    """Where a comment to this address may go: its review thread first, if it names one."""
    if not (found := _ADDRESS.fullmatch(to)):
        raise AgentError(f"{to[:100]!r} is not a GitHub thread; give one as owner/repo#number")
    repo, number, first_comment = found.groups()
    main = f"repos/{repo}/issues/{number}/comments"
    review = f"repos/{repo}/pulls/{number}/comments"
    in_review = [Thread(review, f"{review}/{first_comment}/replies")] if first_comment else []
    return [*in_review, Thread(main, main)]
