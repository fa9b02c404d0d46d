"""Slack's Web API: its errors, and its rate limits."""

from collections.abc import Mapping
from typing import Any

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, RateLimited, Transient
from routesapp.sources.bodies import at, text_at
from routesapp.sources.outbound import Answered, Api

_PASSING = ("internal_error", "fatal_error", "request_timeout", "service_unavailable")
_ADVICE = {
    "not_in_channel": "invite the app to the channel",
    "channel_not_found": "give the channel's id, and invite the app if it is private",
    "missing_scope": "the token needs the scope {needed}",
    "invalid_auth": "the variable in tokenEnv must hold the Bot User OAuth Token",
}


class SlackApi(Api):
    """A path is the name of a method, such as chat.postMessage."""

    def _lane(self, method: str, path: str, options: Mapping[str, Any]) -> str | None:
        return text_at(options.get("json"), "channel") if path == "chat.postMessage" else None

    def _limit_is_shared(self, path: str) -> bool:
        """Each method has a limit of its own, so reading too much must not hold up the replies."""
        return path == "chat.postMessage"

    async def _perform(self, method: str, path: str, **options: Any) -> Answered:
        answered = await self._send(method, path, self._token(), **options)
        status, wait = answered.response.status, answered.response.headers.get("Retry-After")
        if status >= 300 and status != 429:
            raise wire.failure(status, answered.text, wait)
        said = {"error": "ratelimited"} if status == 429 else answered.json()
        if at(said, "ok"):
            return answered
        code = text_at(said, "error") or answered.text
        advice = _ADVICE.get(code, "").format(needed=text_at(said, "needed") or "chat:write")
        why = "; ".join(filter(None, (f"Slack says {wire.excerpt(code)}", advice)))
        if code in ("ratelimited", "rate_limited"):
            raise RateLimited(why, wire.seconds_to_wait(wait))
        raise Transient(why) if code in _PASSING else AgentError(why)
