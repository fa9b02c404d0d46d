"""What the kinds that speak HTTP have in common."""

import asyncio
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import aiohttp
from aiohttp.http import HttpProcessingError
from aiohttp.http_exceptions import ContentEncodingError

from routesapp.agents import propagation, proxy
from routesapp.agents.headers import LenientConnector
from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError, Transient, Unreachable
from routesapp.config.agents import Auth

CONNECT_TIMEOUT = 10.0
LONGEST_WAIT = 86400.0
TOO_LONG = "the answer is over 5 MB"

_handed_out: set[str] = set()  # credentials, which a server may quote back in an error


def session() -> aiohttp.ClientSession:
    """The session for every call to an agent, a model, a tool server or a source's API.

    It has no limit of its own on connections or on an answer's time: its callers have those.
    """
    middlewares = [(_by_proxy, proxy.address()), (propagation.add_headers, propagation.is_on())]
    return aiohttp.ClientSession(
        # Idle connections go before most servers would close them under a new request.
        connector=LenientConnector(limit=0, keepalive_timeout=1.5),
        timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": "Patchbay"},
        middlewares=[middleware for middleware, wanted in middlewares if wanted],
    )


async def _by_proxy(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    request.update_proxy(proxy.for_url(request.url), None, None)
    return await send(request)


@contextmanager
def connection_to(url: str) -> Iterator[None]:
    """Turns a failure of the connection into the error that says whether anything was sent."""
    try:
        yield
    except aiohttp.ClientError as error:
        raise _connection_failure(host_of(url), error) from error


def _connection_failure(host: str, error: aiohttp.ClientError) -> AgentError:
    match error:
        case aiohttp.ClientHttpProxyError(status=status):  # its answer to CONNECT
            kind = Unreachable if status >= 500 else AgentError
            return kind(f"the proxy gave no tunnel to {host}: {status} {excerpt(error.message)}")
        case aiohttp.ClientProxyConnectionError():
            return _unreachable(f"the proxy {error.host}:{error.port}", error.os_error)
        case aiohttp.ClientConnectorCertificateError():
            advice = "for a private certificate authority, set SSL_CERT_FILE"
            return AgentError(f"TLS with {host} failed: {error.certificate_error}; {advice}")
        case aiohttp.ClientSSLError():
            return AgentError(f"TLS with {host} failed: {error.os_error}")
        case aiohttp.ClientConnectorError():
            return _unreachable(host, error.os_error)
        case aiohttp.ConnectionTimeoutError():
            return _unreachable(host, error)
        # These two came whole, so the work was done, and another try would be read no better.
        case aiohttp.ClientResponseError(__cause__=HttpProcessingError()):
            return AgentError(f"the answer of {host} is not valid HTTP: {excerpt(error.message)}")
        case aiohttp.ClientPayloadError(__cause__=ContentEncodingError()):
            return AgentError(f"the answer of {host} is not in the Content-Encoding that it names")
    return Transient(f"the connection to {host} broke: {type(error).__name__}")


async def read(response: aiohttp.ClientResponse) -> str:
    """An answer's text. One over 5 MB is refused as soon as that much has come."""
    body = bytearray()
    while chunk := await response.content.readany():
        body += chunk
        if len(body) > MAX_ANSWER_BYTES:
            raise AgentError(TOO_LONG)
    return decode(body, response.charset)


def decode(content: bytes | bytearray, charset: str | None) -> str:
    """Text in the charset that it is labelled with, or in UTF-8 if that names no charset."""
    try:
        return content.decode(charset or "utf-8", "replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        return decode(content, None)


def sendable(text: str) -> str:
    """JSON can hold half of an emoji, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def within_limit(answer: str) -> str:
    if len(answer.encode(errors="replace")) > MAX_ANSWER_BYTES:
        raise AgentError(TOO_LONG)
    return answer


def credential(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value:
        raise AgentError(f"the environment variable {variable} is not set")
    if not (value.isascii() and value.isprintable()):
        raise AgentError(f"the environment variable {variable} holds what no header can carry")
    if len(value) >= 8:  # anything shorter is a placeholder, and may be part of any word
        _handed_out.add(value)
    return value


def auth_headers(auth: Auth | None) -> dict[str, str]:
    if auth is None:
        return {}
    value = credential(auth.credentials_env)
    return {"X-API-Key": value} if auth.scheme == "apiKey" else {"Authorization": f"Bearer {value}"}


def host_of(url: str) -> str:
    """An address as it may be shown: its path and query can hold a secret."""
    return urlsplit(url).netloc


def excerpt(text: str) -> str:
    """What the far side said, fit for an error: one short line, with no credential in it."""
    for value in _handed_out:
        text = text.replace(value, "[secret]")
    return " ".join(text[:2000].split())[:500]


def failure(status: int, body: str, retry_after: str | None = None) -> AgentError:
    """The error for an answer that is not 2xx. A 408, 429 or 5xx is worth another try."""
    return _failure(status, body, _passes(status), seconds_to_wait(retry_after))


def agent_failure(status: int, body: str, headers: Mapping[str, str]) -> AgentError:
    """As `failure`, for an agent or a tool server, which may give its wait in milliseconds."""
    return _failure(status, body, _passes(status), _wait_asked(headers))


def provider_failure(status: int, body: str, headers: Mapping[str, str]) -> AgentError:
    """As `agent_failure`, by the rules of model providers' own clients.

    A 409 is a lock that timed out, and `x-should-retry` overrules the status either way.
    """
    told = {"true": True, "false": False}.get(headers.get("x-should-retry", "").lower())
    passing = (status == 409 or _passes(status)) if told is None else told
    return _failure(status, body, passing, _wait_asked(headers))


def _passes(status: int) -> bool:
    return status in (408, 429) or status >= 500


def _failure(status: int, body: str, passing: bool, wait: float | None) -> AgentError:
    message = f"HTTP {status}: {excerpt(body)}".removesuffix(": ")
    error = Transient(message, wait) if passing else AgentError(message)
    error.http_status, error.http_body = status, body
    return error


def _wait_asked(headers: Mapping[str, str]) -> float | None:
    with suppress(ValueError):
        if (milliseconds := float(headers.get("retry-after-ms", ""))) >= 0:
            return min(milliseconds / 1000, LONGEST_WAIT)
    return seconds_to_wait(headers.get("retry-after"))


def seconds_to_wait(retry_after: str | None) -> float | None:
    """Read a Retry-After header: a number of seconds, or a date."""
    if not retry_after:
        return None
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(seconds, LONGEST_WAIT) if seconds >= 0 else None


async def knock(url: str) -> None:
    """Open a connection and send nothing, or raise Unreachable. It goes by no proxy."""
    address = urlsplit(url)
    port = address.port or (443 if address.scheme == "https" else 80)
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT):
            _, stream = await asyncio.open_connection(address.hostname, port)
    except OSError as error:
        raise _unreachable(host_of(url), error) from error
    stream.close()


def _unreachable(host: str, error: OSError) -> Unreachable:
    known = error.errno and error.errno > 0
    why = os.strerror(error.errno or 0) if known else error.strerror or "no answer"
    return Unreachable(f"cannot connect to {host}: {why}")
