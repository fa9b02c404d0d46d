"""The one way that a request reaches a provider's API: signed in, and within its rate limits."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple, Self

import aiohttp

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, Transient
from routesapp.config.sources import ChatSourceSpec
from routesapp.models import moments
from routesapp.sources.allowance import Allowance

# GitHub works on a request for up to 10 s, so a post that was cut short may land for that long.
LANDING = 10.0
CLOCK_SKEW = 3600  # seconds before a reply was queued from which to look for it
LEAST_PAUSE = 60.0  # seconds, after a rate limit that does not say how long it lasts
CUT = "\n\n[Cut to fit. The whole text is in Patchbay.]"


class RateLimited(Transient):
    """The request was not carried out, as the source has made too many."""


class Answered(NamedTuple):
    response: aiohttp.ClientResponse
    text: str

    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except ValueError:
            raise AgentError(f"the answer is not JSON: {wire.excerpt(self.text)}") from None


class Api:
    """One source's use of its provider's API. Get it with `of`, and call `request`.

    Replies and look-ups share it, and so share its tokens and its allowance. It is used on the
    server's main loop alone.
    """

    hourly: ClassVar[int | None] = None  # things that the provider lets it create in an hour
    _made: ClassVar[dict[str, Any]] = {}  # by the source's name

    def __init__(self, spec: ChatSourceSpec) -> None:
        self.spec = spec
        self.allowance = Allowance(self.hourly)

    @classmethod
    def of(cls, spec: ChatSourceSpec) -> Self:
        """This source's Api. An edit of the source starts a new one, as it may be the cure."""
        api: Self | None = cls._made.get(spec.name)
        if api is None or api.spec is not spec:
            api = cls._made[spec.name] = cls(spec)
        return api

    @classmethod
    def forget_all(cls) -> None:
        """Drop every source's tokens and allowance, whose times go by the clock."""
        cls._made.clear()

    async def request(self, method: str, path: str, **options: Any) -> Answered:
        """Call `path` under the source's apiUrl, and give an answer that says it succeeded.

        `options` are aiohttp's, such as `json`, `params` and `headers`. Raises AgentError; a
        RateLimited one says how long to wait, and means that nothing was done.
        """
        lane = self._lane(method, path, options)
        paused = self.allowance.paused_until - moments.now()
        if (wait := paused if lane is None else self.allowance.wait(lane)) > 0:
            raise RateLimited(f"the source {self.spec.name} is at its rate limit", wait)
        if lane is not None:
            self.allowance.spend(lane)
        try:
            return await self._perform(method, path, **options)
        except RateLimited as limit:
            asked = LEAST_PAUSE if limit.retry_after is None else limit.retry_after
            self.allowance.paused_until = moments.now() + asked
            raise

    def _lane(self, method: str, path: str, options: Mapping[str, Any]) -> str | None:
        """The lane that this request creates something in; None if it is not counted."""
        raise NotImplementedError

    async def _perform(self, method: str, path: str, **options: Any) -> Answered:
        """Sign in, call `_send`, and raise the provider's refusal as an AgentError."""
        raise NotImplementedError

    def _token(self) -> str:
        if self.spec.token_env is None:
            raise AgentError(f"the source {self.spec.name} has no tokenEnv to post with")
        return wire.credential(self.spec.token_env)

    async def _send(self, method: str, path: str, token: str, **options: Any) -> Answered:
        """Each request has its own connection: they are too far apart to keep one open."""
        url = f"{self.spec.api_url.rstrip('/')}/{path}"
        options["headers"] = {**options.get("headers", {}), "Authorization": f"Bearer {token}"}
        try:
            with wire.connection_to(url):
                async with wire.session() as http, http.request(method, url, **options) as response:
                    text = await response.text("utf-8", "replace")
        except Transient as broken:
            raise Transient(str(broken), LANDING) from broken
        return Answered(response, text if response.ok else text.replace(token, "[secret]"))


def fit(text: str, limit: int) -> str:
    """The text, or as much of it as fits in so many characters with a note that it was cut."""
    return text if len(text) <= limit else text[: limit - len(CUT)] + CUT
