"""How a command with `--url` asks a running server."""

import asyncio
import os
from typing import Any

import aiohttp
from django.core.management import CommandError

from routesapp.management.terminal import printable


def ask_server(url: str, method: str, path: str, **request: Any) -> Any:
    """The JSON of the answer to one request, which is made with PATCHBAY_API_KEY."""
    key = os.environ.get("PATCHBAY_API_KEY", "").strip()
    if not key or not key.isprintable():
        raise CommandError("set PATCHBAY_API_KEY to a key of that server; a viewer's will do")
    if not url.startswith(("http://", "https://")):
        raise CommandError("--url takes an http:// or https:// address")
    return asyncio.run(_ask(method, url.rstrip("/") + path, key, request))


async def _ask(method: str, address: str, key: str, request: dict[str, Any]) -> Any:
    try:
        async with (
            aiohttp.ClientSession(headers={"X-API-Key": key}) as session,
            session.request(method, address, allow_redirects=False, **request) as response,
        ):
            if response.status != 200:
                text = printable((await response.text(errors="replace"))[:2000])
                raise CommandError(f"the server answered {response.status}: {text}")
            return await response.json()
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        reason = str(error) or "it timed out"
        raise CommandError(printable(f"cannot ask the server: {reason}")) from error
