"""The HTTP client that the A2A, model and MCP libraries are given.

They expect httpx2, whose pool slows down with hundreds of calls in flight, so aiohttp carries their
requests. That also gives every kind the same errors, size limit and credentials.
"""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import aiohttp
import httpx2
from yarl import URL

from routesapp.agents import wire
from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError

Classify = Callable[[int, str, Mapping[str, str]], AgentError]  # of a status, body and headers

# aiohttp frames and decompresses bodies itself.
_FRAMING = {b"accept-encoding", b"content-encoding", b"content-length", b"transfer-encoding"}


def client(
    credentials: Callable[[], dict[str, str]],
    *,
    most_bytes: int = MAX_ANSWER_BYTES,
    fails: Callable[[int], bool] = lambda status: status >= 300,
    classify: Classify = wire.agent_failure,
    kind: type[httpx2.AsyncClient] = httpx2.AsyncClient,
) -> httpx2.AsyncClient:
    """A client that adds `credentials` to each request.

    `most_bytes` bounds a body, or one event of a stream. A status that `fails` raises the error
    that `classify` makes of it, which `cause_of` finds again.
    """
    transport = _Transport(credentials, most_bytes, fails, classify)
    return kind(transport=transport, timeout=None, trust_env=False)


def cause_of(error: BaseException | None) -> AgentError | None:
    """Our own error, from inside however many a library has wrapped it in."""
    if error is None or isinstance(error, AgentError):
        return error
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    return next(filter(None, map(cause_of, inner)), None)


@contextmanager
def _as_httpx_error(url: str) -> Iterator[None]:
    try:
        with wire.connection_to(url):
            yield
    except AgentError as error:
        raise httpx2.TransportError(str(error)) from error


class _Transport(httpx2.AsyncBaseTransport):
    def __init__(
        self,
        credentials: Callable[[], dict[str, str]],
        most_bytes: int,
        fails: Callable[[int], bool],
        classify: Classify,
    ) -> None:
        self._credentials = credentials
        self._most_bytes = most_bytes
        self._fails = fails
        self._classify = classify

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return wire.session()

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = str(request.url)
        with _as_httpx_error(url):
            headers = httpx2.Headers(_unframed(request.headers.raw))
            headers.update(self._credentials())
            response = await self._session.request(
                request.method,
                URL(url, encoded=True),
                headers=headers.multi_items(),
                data=await request.aread() or None,
                allow_redirects=False,
            )
            if self._fails(response.status):
                raise self._classify(response.status, await _start_of(response), response.headers)
        body = _Body(response, self._most_bytes)
        return httpx2.Response(response.status, headers=_for_httpx(response), stream=body)

    async def aclose(self) -> None:
        await self._session.close()


class _Body(httpx2.AsyncByteStream):
    def __init__(self, response: aiohttp.ClientResponse, most_bytes: int) -> None:
        self._response = response
        self._most_bytes = most_bytes

    async def __aiter__(self) -> AsyncIterator[bytes]:
        events = self._response.content_type == "text/event-stream"
        size = 0
        with _as_httpx_error(str(self._response.url)):
            while chunk := await self._response.content.readany():
                size += len(chunk)
                if size > self._most_bytes:
                    raise AgentError(wire.TOO_LONG)
                if events and (b"\n\n" in chunk or b"\n\r\n" in chunk):
                    size = 0
                yield chunk

    async def aclose(self) -> None:
        self._response.release()


async def _start_of(response: aiohttp.ClientResponse) -> str:
    async with response:
        body = b""
        while len(body) < 10_000 and (chunk := await response.content.read(10_000)):
            body += chunk
    return body.decode(errors="replace")


def _for_httpx(response: aiohttp.ClientResponse) -> list[tuple[bytes, bytes]]:
    """The answer's headers, less what httpx2 would trip over.

    JSON and event streams are UTF-8 whatever their label, and httpx2 sends each cookie back.
    """
    kept = []
    for name, value in _unframed(list(response.raw_headers)):
        if name.lower() == b"content-type":
            kept.append((name, value.partition(b";")[0].strip().lower()))
        elif name.lower() != b"set-cookie" or (value.isascii() and len(value) <= 4096):
            kept.append((name, value))
    return kept


def _unframed(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [(name, value) for name, value in headers if name.lower() not in _FRAMING]
