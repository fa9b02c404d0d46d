"""GitHub's REST API: its two ways to sign in, and its rate limits."""

import os
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import jwt

from routesapp.agents import wire
from routesapp.agents.protocol import AgentError, Declined, RateLimited, Transient
from routesapp.config.sources.github import GithubSourceSpec
from routesapp.models import moments
from routesapp.sources.outbound import Answered, Api

HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
RENEW_EARLY = 300  # seconds before an installation's token expires
_LIMITED = re.compile("rate limit|submitted too quickly", re.IGNORECASE)


class GithubApi(Api):
    """A GitHub App signs in for the repository that a path names, or else for `repo=`."""

    hourly = 500
    spec: GithubSourceSpec

    def __init__(self, spec: GithubSourceSpec) -> None:
        super().__init__(spec)
        self._tokens: dict[str, tuple[str, float]] = {}  # by repository, with when to renew

    def _lane(self, method: str, path: str, options: Mapping[str, Any]) -> str | None:
        return None if method in ("GET", "HEAD") else ""

    async def _perform(self, method: str, path: str, **options: Any) -> Answered:
        repo = options.pop("repo", None) or _repo_in(path)
        kept, renew_at = self._tokens.get(repo, ("", 0.0))
        token = kept if moments.now() < renew_at else await self._sign_in(repo)
        try:
            return await self._call(method, path, token, **options)
        except AgentError as error:
            if error.http_status in (401, 403, 404):
                self._tokens.pop(repo, None)  # a new one has what was granted since
                if error.http_status == 401 and moments.now() < renew_at:
                    raise Declined("the installation's token was revoked") from error
            raise

    async def _sign_in(self, repo: str) -> str:
        try:
            return await self._new_token(repo)
        except Declined:
            raise
        except Transient as error:  # the request that needs the token has not been made
            raise Declined(str(error), error.retry_after) from error

    async def _new_token(self, repo: str) -> str:
        if self.spec.private_key_env is None:
            return self._token()
        if not repo:
            raise AgentError("a GitHub App can call only paths under repos/<owner>/<name>")
        app = self._app_token(self.spec.private_key_env)
        try:
            installation = (await self._call("GET", f"repos/{repo}/installation", app)).json()
        except AgentError as error:
            if error.http_status == 404:
                raise AgentError(f"the GitHub App is not installed on {repo}") from error
            raise
        path = f"app/installations/{int(installation['id'])}/access_tokens"
        granted = (await self._call("POST", path, app)).json()
        expires_at = datetime.fromisoformat(granted["expires_at"]).timestamp()
        self._tokens[repo] = granted["token"], expires_at - RENEW_EARLY
        return str(granted["token"])

    def _app_token(self, variable: str) -> str:
        if not (key := os.environ.get(variable, "").strip()):
            raise AgentError(f"the environment variable {variable} is not set")
        now = int(moments.now())
        # GitHub allows ten minutes, by a clock that may differ from this one.
        claims = {"iss": self.spec.app_id, "iat": now - 60, "exp": now + 480}
        try:
            return jwt.encode(claims, key.replace("\\n", "\n"), "RS256")
        except (jwt.InvalidKeyError, AttributeError, TypeError, ValueError):
            raise AgentError(f"{variable} must hold the text of the App's .pem file") from None

    async def _call(self, method: str, path: str, token: str, **options: Any) -> Answered:
        options["headers"] = {**HEADERS, **options.get("headers", {})}
        answered = await self._send(method, path, token, **options)
        if answered.response.status >= 300:
            raise _failure(answered)
        return answered


def _repo_in(path: str) -> str:
    return found[1] if (found := re.match(r"repos/([^/?]+/[^/?]+)", path)) else ""


def _failure(answered: Answered) -> AgentError:
    status, headers = answered.response.status, answered.response.headers
    error = wire.failure(status, answered.text, headers.get("Retry-After"))
    if status not in (403, 422, 429):
        return error
    wait, reset = wire.seconds_to_wait(headers.get("Retry-After")), headers.get("X-RateLimit-Reset")
    if headers.get("X-RateLimit-Remaining") == "0" and reset and reset.isdecimal():
        wait = max(wait or 0, min(int(reset) - moments.now() + 1, 86400))
    limited = status == 429 or wait is not None or _LIMITED.search(answered.text)
    return RateLimited(str(error), wait) if limited else error
