"""Reads a request's body that was sent with Content-Encoding: gzip."""

import asyncio
import gzip
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import TypeVar

from routesapp.bus.lean import Refusal

T = TypeVar("T")

_UNREAD = {"br", "compress", "deflate", "snappy", "zstd"}

# A few kilobytes can inflate to the whole limit, so only one body is inflated at a time.
_thread = ThreadPoolExecutor(1, "inflate")


def is_gzip(headers: Mapping[str, str], body: bytes) -> bool:
    """Refuses a body that is compressed in some other way, or that does not say so."""
    encoding = headers.get("content-encoding", "").strip().lower()
    if "," in encoding or encoding in _UNREAD:
        why = "Send the body as it is, or with Content-Encoding: gzip."
        raise Refusal(415, why, {"Accept-Encoding": "gzip"})
    declared = encoding in ("gzip", "x-gzip")
    if not declared and body.startswith(b"\x1f\x8b"):
        raise Refusal(400, "This body is gzipped. Send it with Content-Encoding: gzip.")
    return declared


async def read_inflated(body: bytes, limit: int, read: Callable[[bytes], T]) -> T:
    """Inflate a body and hand it to `read`, both apart from the event loop."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_thread, lambda: read(_inflate(body, limit)))


def _inflate(body: bytes, limit: int) -> bytes:
    """Stops, and refuses, as soon as the result passes `limit` bytes."""
    try:
        inflated = gzip.GzipFile(fileobj=BytesIO(body)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(400, f"The body is not valid gzip: {error}.") from None
    if len(inflated) > limit:
        raise Refusal(413, f"The request body is over {limit >> 20} MB once it is decompressed.")
    return inflated
