"""What the couriers have in common."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import aiohttp

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, Transient
from routesapp.config.sources import ChatSourceSpec
from routesapp.sources.protocol import LANDING

CLOCK_SKEW = 3600  # seconds before a reply was queued from which to look for it
CUT = "\n\n[Cut to fit. The whole text is in Patchbay.]"


class Answered(NamedTuple):
    response: aiohttp.ClientResponse
    text: str

    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except ValueError:
            raise AgentError(f"the answer is not JSON: {wire.excerpt(self.text)}") from None


async def call(
    session: aiohttp.ClientSession,
    method: str,
    url: str,
    token: str,
    headers: Mapping[str, str] | None = None,
    **options: Any,
) -> Answered:
    sent = {"Authorization": f"Bearer {token}", **(headers or {})}
    try:
        with wire.connection_to(url):
            async with session.request(method, url, headers=sent, **options) as response:
                text = await response.text("utf-8", "replace")
    except Transient as broken:
        raise Transient(str(broken), LANDING) from broken
    return Answered(response, text if response.ok else text.replace(token, "[secret]"))


def token_of(spec: ChatSourceSpec) -> str:
    if spec.token_env is None:
        raise AgentError(f"the source {spec.name} has no tokenEnv to post with")
    return wire.credential(spec.token_env)


def fit(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - len(CUT)] + CUT
