"""A cluster node's connections, from its three variables. No error repeats a URL's password."""

import hashlib
import os
from importlib.util import find_spec
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_EXTRA = ("channels_redis", "procrastinate", "psycopg", "psycopg_pool")
if _absent := [module for module in _EXTRA if not find_spec(module)]:
    raise ImproperlyConfigured(
        f"a cluster node needs the `cluster` extra ({_absent[0]} is missing); "
        "in a clone of Patchbay, run pip install '.[cluster]'"
    )

# A network that has gone silent is noticed at both ends, and a paused node loses its locks.
_CLIENT = {
    "application_name": "patchbay",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
_SERVER = "-c idle_in_transaction_session_timeout=10s -c tcp_user_timeout=10s -c jit=off"


def database() -> dict[str, Any]:
    form = "postgres://USER:PASSWORD@HOST:5432/NAME"
    url = _url("PATCHBAY_DATABASE_URL", ("postgres", "postgresql"), "PostgreSQL", form)
    if not url.path.strip("/"):
        raise ImproperlyConfigured(f"PATCHBAY_DATABASE_URL names no database; write it as {form}")
    config = environ.Env.db_url_config(os.environ["PATCHBAY_DATABASE_URL"].strip())
    given = config.get("OPTIONS", {})
    options = f"{_SERVER} {given.get('options', '')}"
    return {**config, "OPTIONS": {**_CLIENT, **given, "options": options}}


def channel_layer() -> dict[str, Any]:
    _url("PATCHBAY_REDIS_URL", ("redis", "rediss", "unix"), "Redis", "redis://HOST:6379")
    host = {
        "address": os.environ["PATCHBAY_REDIS_URL"].strip(),
        "socket_connect_timeout": 3,
        "socket_timeout": 5,
        "health_check_interval": 5,
    }
    # Redis's channels span its databases, so two clusters on one Redis would hear each other.
    ours = hashlib.sha256(os.fsencode(f"feed {os.environ['PATCHBAY_SECRET_KEY']}")).hexdigest()
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [host], "prefix": f"patchbay:{ours[:8]}:"},
    }


def _url(variable: str, schemes: tuple[str, ...], server: str, form: str) -> SplitResult:
    try:
        url = urlsplit(os.environ[variable].strip())
        if "," not in url.netloc:  # a list of hosts has a list of ports
            _ = url.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{variable} cannot be read; write it as {form}, with any password percent-encoded"
        ) from None
    if url.scheme not in schemes:
        raise ImproperlyConfigured(f"{variable} must be a {server} URL, such as {form}")
    return url
