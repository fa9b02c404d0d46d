"""What the PATCHBAY_* variables say."""

import os
import secrets
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from routesapp.agents import proxy

env = environ.Env()

WORKSPACE = Path(env.str("PATCHBAY_WORKSPACE", "") or "workspace").absolute()
DATA = Path(env.str("PATCHBAY_DATA", "") or ".patchbay").absolute()
READONLY = env.bool("PATCHBAY_WORKSPACE_READONLY", False)

LOG_FORMAT = env.str("PATCHBAY_LOG_FORMAT", "") or "text"
if LOG_FORMAT not in ("text", "json"):
    raise ImproperlyConfigured('PATCHBAY_LOG_FORMAT is "text" or "json"')

PUBLIC_URL = env.str("PATCHBAY_PUBLIC_URL", "").rstrip("/")
PUBLIC = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (PUBLIC.scheme not in ("http", "https") or not PUBLIC.hostname or PUBLIC.path):
    raise ImproperlyConfigured(
        "PATCHBAY_PUBLIC_URL must be a scheme and a host, such as https://patchbay.example.com"
    )

try:
    proxy.address()
except ValueError as error:
    raise ImproperlyConfigured(error) from None

_cluster = ("PATCHBAY_DATABASE_URL", "PATCHBAY_REDIS_URL", "PATCHBAY_SECRET_KEY")
_missing = [name for name in _cluster if not os.environ.get(name)]
CLUSTER = not _missing
if 0 < len(_missing) < len(_cluster):
    raise ImproperlyConfigured(
        f"a cluster node also needs {' and '.join(_missing)}; set all three variables or none"
    )


@cache
def secret_key() -> str:
    """The cluster's shared key, or the one kept in the data folder, made on first use."""
    if CLUSTER:
        return os.environ["PATCHBAY_SECRET_KEY"]
    DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = DATA / "secret_key"
    with FileLock(DATA / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
