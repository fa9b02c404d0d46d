"""`kind: http`: one POST, one answer."""

import json
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import aiohttp
from yarl import URL

from routesapp.agents import credentials, proxy, wire
from routesapp.agents.protocol import (
    AgentError,
    Attempt,
    Call,
    Findings,
    Transient,
)
from routesapp.config.agents.http import HttpAgentSpec
from routesapp.runtime import Request, Result
from routesapp.runtime.entries import digest_of
from routesapp.runtime.spent import Spent


class HttpAgent:
    def __init__(self, spec: HttpAgentSpec, workspace: Path) -> None:
        self.spec = spec

    async def run(self, call: Call) -> Result:
        request, body = call.request, _body(call.request)
        while True:
            asked = [request.skill, request.content, body.get("answer")]
            # After a crash, an edited recipe may ask something else at the same turn.
            mark = f":{digest_of(asked)}" if call.turn.handle.parent else ""
            said = await call.outbound("call", asked, partial(self._perform, body, mark))
            if "pending" not in said:
                return Result(text=said["text"], verdict=said.get("verdict"))
            answer = await call.turn.suspend(said["pending"])
            call.turn.again()
            body = {**body, "answer": {"approved": answer.approved, "text": answer.text}}

    async def open(self, request: Request, key: str) -> dict[str, Any]:
        return await self._post(_body(request), key)

    async def probe(self, *, thorough: bool) -> Findings:
        url, headers = self.spec.url, wire.auth_headers(self.spec.auth)
        proxied = proxy.for_url(URL(url)) is not None
        if not (thorough or proxied):
            await wire.knock(url)
            return Findings([f"{wire.host_of(url)} takes connections."])
        try:
            status = await self._head(headers)
        except Transient:  # it hung up, as a server that knows only POST may
            status = 405
        if status == 401:
            raise credentials.refused(self.spec.auth, wire.failure(status, ""))
        if status in (407, 502, 503, 504) or (proxied and status == 500):
            raise AgentError(f"a HEAD request to {wire.host_of(url)} got HTTP {status}")
        return await self._findings(status)

    async def abandon(self, saved: Any) -> None:
        """An HTTP call leaves nothing behind."""

    async def close(self) -> None:
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return wire.session()

    async def _head(self, headers: dict[str, str]) -> int:
        """The status for a HEAD request, which asks for no work."""
        with wire.connection_to(self.spec.url):
            async with self._session.head(self.spec.url, headers=headers) as response:
                return response.status

    async def _findings(self, status: int) -> Findings:
        """What the status of a HEAD request shows. Many services treat it unlike a POST."""
        checked = [f"{wire.host_of(self.spec.url)} takes connections."]
        unchecked = ["Its path and its answers were not checked, as that would give it work."]
        advice = []
        if auth := self.spec.auth:
            demanded = False
            with suppress(Transient):
                demanded = status != 403 and await self._head({}) in (401, 403)
            (checked if demanded else unchecked).append(credentials.finding(auth, demanded))
        if 300 <= status < 400 or status in (403, 404):
            advice.append(f"A HEAD request got HTTP {status}; if a POST does too, calls will fail.")
        return Findings(checked, unchecked, advice)

    async def _perform(self, body: dict[str, Any], mark: str, attempt: Attempt) -> dict[str, Any]:
        return await self._post(body, attempt.key + mark)

    async def _post(self, body: dict[str, Any], key: str) -> dict[str, Any]:
        url = self.spec.url
        headers = {"Idempotency-Key": key, **wire.auth_headers(self.spec.auth)}
        with wire.connection_to(url):
            async with self._session.post(
                url, json=body, headers=headers, allow_redirects=False
            ) as response:
                text = await wire.read(response)
        if not 200 <= response.status < 300:
            raise wire.agent_failure(response.status, text, response.headers)
        return _understand(text)


def _body(request: Request) -> dict[str, Any]:
    return {
        "id": request.execution_id,
        "skill": request.skill,
        "topic": request.topic,
        "subject": request.subject,
        "correlationId": request.correlation_id,
        "content": request.content,
        "payload": request.payload,
    }


def _understand(text: str) -> dict[str, Any]:
    """The structured answer, if the body is one; any other body is the answer's text."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        return {"text": text}
    said: dict[str, Any] = {"text": data["text"] if isinstance(data.get("text"), str) else text}
    if spent := Spent.reported(data.get("usage")):
        said |= spent.dump()
    match data.get("pending"):
        case {"prompt": str(prompt)}:
            said["pending"] = prompt
    if isinstance(data.get("verdict"), str):
        said["verdict"] = data["verdict"]
    return said
