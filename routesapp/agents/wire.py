"""What the kinds that speak HTTP have in common."""

import asyncio
import os
import time
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from routesapp.agents.protocol import AgentError, Transient, Unreachable
from routesapp.config.agents import Auth

CONNECT_TIMEOUT = 10.0


def credential(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value:
        raise AgentError(f"the environment variable {variable} is not set")
    if not (value.isascii() and value.isprintable()):
        raise AgentError(f"the environment variable {variable} holds what no header can carry")
    return value


def auth_headers(auth: Auth | None) -> dict[str, str]:
    if auth is None:
        return {}
    value = credential(auth.credentials_env)
    return {"X-API-Key": value} if auth.scheme == "apiKey" else {"Authorization": f"Bearer {value}"}


def host_of(url: str) -> str:
    """An address as it may be shown: its path and query can hold a secret."""
    return urlsplit(url).netloc


def failure(status: int, body: str, retry_after: str | None = None) -> AgentError:
    """The error for an answer that is not 2xx."""
    message = f"HTTP {status}: {' '.join(body[:2000].split())[:500]}".removesuffix(": ")
    if status in (408, 429) or status >= 500:
        return Transient(message, seconds_to_wait(retry_after))
    return AgentError(message)


def seconds_to_wait(retry_after: str | None) -> float | None:
    """Read a Retry-After header: a number of seconds, or a date."""
    if not retry_after:
        return None
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except ValueError:
            return None
    return min(seconds, 86400) if seconds >= 0 else None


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
