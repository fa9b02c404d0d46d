"""Which calls go through PATCHBAY_HTTP_PROXY, and which NO_PROXY exempts."""

import os
import urllib.request
from contextlib import suppress
from ipaddress import ip_address, ip_network

from yarl import URL


def address() -> URL | None:
    """The proxy, if one is set. Raises ValueError if the variable holds something else."""
    if not (text := os.environ.get("PATCHBAY_HTTP_PROXY", "").strip()):
        return None
    with suppress(ValueError):
        url = URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/":
            return url
    raise ValueError(
        "PATCHBAY_HTTP_PROXY must be an http or https address, such as http://proxy.example.com:3128"
    )


def for_url(url: URL) -> URL | None:
    """The proxy for a call to this address, or None to go straight there."""
    proxy = address()
    return None if proxy is None or _is_exempt(url) else proxy


def _is_exempt(url: URL) -> bool:
    listed = f"{os.environ.get('NO_PROXY', '')},{os.environ.get('no_proxy', '')}"
    return any(_covers(entry, url) for entry in listed.replace(",", " ").split())


def _covers(entry: str, url: URL) -> bool:
    """An entry is `*`, an address or a range of them, or a domain with its subdomains."""
    with suppress(ValueError):
        return ip_address(url.host or "") in ip_network(entry.strip("[]"), strict=False)
    host, domain = f"{url.host_subcomponent}:{url.port}", entry.removeprefix("*.")
    return bool(urllib.request.proxy_bypass_environment(host, {"no": domain}))  # type: ignore[attr-defined]
