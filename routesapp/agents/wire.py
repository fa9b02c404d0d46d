"""What the kinds that speak HTTP have in common."""

import asyncio
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import aiohttp

from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError, Transient, Unreachable
from routesapp.config.agents import Auth

CONNECT_TIMEOUT = 10.0
LONGEST_WAIT = 86400.0
TOO_LONG = "the answer is over 5 MB"

_handed_out: set[str] = set()  # credentials, which a server may quote back in an error


def session() -> aiohttp.ClientSession:
    """With no limit of its own on connections or on an answer's time: the dispatcher has those."""
    return aiohttp.ClientSession(
        # Idle connections go before most servers would close them under a new request.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1.5),
        timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": "Patchbay"},
    )


@contextmanager
def connection_to(url: str) -> Iterator[None]:
    """Turns a failure of the connection into the error that says whether anything was sent."""
    try:
        yield
    except aiohttp.ClientSSLError as error:
        raise AgentError(f"TLS with {host_of(url)} failed: {error.os_error}") from error
    except aiohttp.ClientConnectorError as error:
        raise unreachable(url, error.os_error) from error
    except aiohttp.ConnectionTimeoutError as error:
        raise unreachable(url, error) from error
    except aiohttp.ClientError as error:
        why = type(error).__name__
        raise Transient(f"the connection to {host_of(url)} broke: {why}") from error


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
    """Open a connection and send nothing, or raise Unreachable."""
    address = urlsplit(url)
    port = address.port or (443 if address.scheme == "https" else 80)
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT):
            _, stream = await asyncio.open_connection(address.hostname, port)
    except OSError as error:
        raise unreachable(url, error) from error
    stream.close()


def unreachable(url: str, error: OSError) -> Unreachable:
    known = error.errno and error.errno > 0
    why = os.strerror(error.errno or 0) if known else error.strerror or "no answer"
    return Unreachable(f"cannot connect to {host_of(url)}: {why}")
