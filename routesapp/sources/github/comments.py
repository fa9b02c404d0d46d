"""Replies as comments on an issue or a pull request."""

import re
import time
from urllib.parse import parse_qsl, urlsplit

import aiohttp

from routesapp.agents.protocol import AgentError
from routesapp.config.sources import GithubSourceSpec
from routesapp.models import Reply
from routesapp.sources import outbound
from routesapp.sources.bodies import text_at
from routesapp.sources.github import marker
from routesapp.sources.github.api import Api

LONGEST = 65536  # characters
_ADDRESS = re.compile(r"([\w-]{1,100}/(?!\.\.?#)[\w.-]{1,100})#([1-9]\d{0,17})", re.ASCII)


class Commenter:
    def __init__(self, spec: GithubSourceSpec, session: aiohttp.ClientSession) -> None:
        self._api = Api(spec, session)

    def lane(self, to: str) -> str:
        return ""  # GitHub counts what an account creates anywhere

    async def find(self, reply: Reply) -> str | None:
        repo, path = _thread(reply.to)
        since = time.gmtime(reply.created_at - outbound.CLOCK_SKEW)
        query = {"since": time.strftime("%Y-%m-%dT%H:%M:%SZ", since), "per_page": "100"}
        while True:
            page = await self._api.call("GET", repo, path, params=query)
            for comment in page.json():
                if marker.reply_id_in(text_at(comment, "body") or "") == reply.id:
                    return text_at(comment, "html_url") or ""
            if not (following := page.response.links.get("next")):
                return None
            # Only its query is taken, so that the token goes to apiUrl and nowhere else.
            query = dict(parse_qsl(urlsplit(str(following["url"])).query))

    async def post(self, reply: Reply) -> str:
        body = marker.mark(outbound.fit(reply.text, LONGEST - marker.ROOM), reply.id)
        created = await self._api.call("POST", *_thread(reply.to), json={"body": body})
        return text_at(created.json(), "html_url") or ""


def _thread(to: str) -> tuple[str, str]:
    if not (found := _ADDRESS.fullmatch(to)):
        raise AgentError(f"{to[:100]!r} is not a GitHub thread; give one as owner/repo#number")
    return found[1], f"issues/{found[2]}/comments"
