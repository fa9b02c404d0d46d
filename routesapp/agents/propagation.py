"""Whether tracing is on, and the W3C trace headers that a call to an agent carries.

This imports nothing of OpenTelemetry, so that a server with tracing off never loads it.
"""

import os
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from types import MappingProxyType

import aiohttp

NO_HEADERS: Mapping[str, str] = MappingProxyType({})

# `traceparent` and any `tracestate`, for the call that the running task is making.
headers: ContextVar[Mapping[str, str]] = ContextVar("trace_headers", default=NO_HEADERS)


@cache
def is_on() -> bool:
    return _is_asked_for() and obstacle() is None


@cache
def obstacle() -> str | None:
    """Why no traces are sent, although the environment asks for them."""
    if not _is_asked_for():
        return None
    try:
        distribution("opentelemetry-exporter-otlp-proto-http")
    except PackageNotFoundError:
        return (
            "an OTLP endpoint is set, but no traces are sent, as the extra otel is missing;"
            " install it with: pip install 'agent-patchbay[otel]'"
        )
    if _exporter_setting("PROTOCOL") == "grpc":
        return (
            "no traces are sent, as Patchbay does not speak OTLP over gRPC; set"
            " OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf, and use the HTTP port, usually 4318"
        )
    if not _exporter_setting("ENDPOINT").startswith(("http://", "https://")):
        return "no traces are sent, as the OTLP endpoint does not start with http:// or https://"
    return None


async def add_headers(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """A middleware of aiohttp's client."""
    request.headers.update(headers.get())
    return await send(request)


def as_variables() -> dict[str, str]:
    """The same for a program, as TRACEPARENT and TRACESTATE."""
    return {name.upper(): value for name, value in headers.get().items()}


def setting(name: str) -> str:
    """One of OpenTelemetry's variables, whose words mean the same in any case."""
    return os.environ.get(f"OTEL_{name}", "").strip().lower()


def _exporter_setting(name: str) -> str:
    return setting(f"EXPORTER_OTLP_TRACES_{name}") or setting(f"EXPORTER_OTLP_{name}")


def _is_asked_for() -> bool:
    turned_off = setting("SDK_DISABLED") == "true" or setting("TRACES_EXPORTER") == "none"
    return bool(_exporter_setting("ENDPOINT")) and not turned_off
