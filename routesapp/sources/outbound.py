"""The one way that a request reaches a provider's API: signed in, and within its rate limits."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple, Self

import aiohttp
from yarl import URL

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, RateLimited, Transient
from routesapp.config.sources import ChatSourceSpec
from routesapp.models import moments
from routesapp.runtime.api_calls import climbs
from routesapp.sources.allowance import Allowance

# GitHub works on a request for up to 10 s, so a post that was cut short may land for that long.
LANDING = 10.0
CLOCK_SKEW = 3600  # seconds before a reply was queued from which to look for it
MOST_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)  # only the last two keep a request's method and body
CUT = "\n\n[Cut to fit. The whole text is in Patchbay.]"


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

        `options` are `json`, `params` and `headers`, and `bounded` to refuse an answer over 5 MB.
        Raises AgentError; a RateLimited one says how long to wait.
        """
        lane = self._lane(method, path, options)
        paused = self.allowance.paused_until - moments.now()
        was_busy = lane is not None and self.allowance.is_busy(lane)
        if (wait := paused if lane is None else self.allowance.wait(lane)) > 0:
            raise RateLimited(f"the source {self.spec.name} is at its rate limit", wait)
        if lane is not None:
            self.allowance.spend(lane)
        try:
            return await self._perform(method, path, **options)
        except RateLimited as limit:
            if lane and was_busy:  # Slack does not say whose limit it is, but this channel's fits
                self.allowance.pause_lane(lane, limit.pause)
            elif self._limit_is_shared(path):
                self.allowance.paused_until = moments.now() + limit.pause
            raise

    def _limit_is_shared(self, path: str) -> bool:
        """Whether a rate limit that this path has met holds for the source's other requests too."""
        return True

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

    async def _send(
        self, method: str, path: str, token: str, *, follow: bool = True, **options: Any
    ) -> Answered:
        """Send a request, and follow its redirects. The token goes only under apiUrl.

        A read may be led elsewhere, as GitHub does for a job's log. A write may not.
        """
        url = URL(f"{self.spec.api_url.rstrip('/')}/{path}").extend_query(options.pop("params", {}))
        headers, signed_in = options.pop("headers", {}), True
        for _ in range(MOST_REDIRECTS + 1):
            signed_in = signed_in and self._holds(url)
            bearer = {"Authorization": f"Bearer {token}"} if signed_in else {}
            response, text = await _fetch(method, url, headers=headers | bearer, **options)
            if not (follow and response.status in _REDIRECTS and "Location" in response.headers):
                return Answered(response, text if response.ok else text.replace(token, "[secret]"))
            url = url.join(URL(response.headers["Location"]))
            keeps_its_body = response.status >= 307 and self._holds(url)
            if method not in ("GET", "HEAD") and not keeps_its_body:
                where = url.path if self._holds(url) else "an address outside apiUrl"
                raise AgentError(f"{path} has moved to {where}")
        raise AgentError(f"{path} is redirected more than {MOST_REDIRECTS} times")

    def _holds(self, url: URL) -> bool:
        """Whether this address is under the source's apiUrl."""
        root = URL(self.spec.api_url.rstrip("/") + "/")
        same_server = (url.scheme, url.host, url.port) == (root.scheme, root.host, root.port)
        return same_server and url.raw_path.startswith(root.raw_path) and not climbs(url.raw_path)


async def _fetch(method: str, url: URL, *, bounded: bool = False, **options: Any) -> Answered:
    """Each request has its own connection: they are too far apart to keep one open."""
    try:
        with wire.connection_to(str(url)):
            async with (
                wire.session() as http,
                http.request(method, url, allow_redirects=False, **options) as response,
            ):
                read = wire.read(response) if bounded else response.text("utf-8", "replace")
                return Answered(response, await read)
    except Transient as broken:
        raise Transient(str(broken), LANDING) from broken


def fit(text: str, limit: int) -> str:
    """The text, or as much of it as fits in so many characters with a note that it was cut."""
    return text if len(text) <= limit else text[: limit - len(CUT)] + CUT
