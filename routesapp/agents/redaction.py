"""Takes credentials out of what agents, tools and recipes said, before a person sees it."""

import base64
import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from routesapp.config.snapshot import Snapshot

MASK = "[secret]"
SHORTEST = 8  # characters; anything shorter is a placeholder, and may be part of any word

_SECRET_NAME = re.compile(
    r"(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIAL)S?(_|$)|(^|_)(PASS|PAT|DSN|SIG|WEBHOOK_URL)$",
    re.IGNORECASE,
)
# Credentials that no variable holds, such as a GitHub App's token, by their issuers' formats.
_SECRET_SHAPE = re.compile(
    r"\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|whsec_|pb_|sk-|AIza)[\w-]{20,}"
    r"|\beyJ[\w-]{8,200}\.eyJ[\w-]{8,}\.[\w-]{8,}"
    r"|(?<=\bBearer )[\w.~+/=-]{20,}"
    r"|(?<=Authorization: Basic )[\w+/=]{8,}"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s\\+/=]*(?:-----END [A-Z ]{0,20}KEY-----)?",
    re.ASCII,
)


def spellings(snapshot: Snapshot) -> frozenset[str]:
    """This process's credentials, each as itself and as JSON, a URL or base64 would write it."""
    return _spellings(snapshot, tuple(os.environ.items()))


@lru_cache(maxsize=1)
def _spellings(snapshot: Snapshot, environment: tuple[tuple[str, str], ...]) -> frozenset[str]:
    specs = [spec.model_dump() for spec in (*snapshot.agents.values(), *snapshot.sources.values())]
    texts = list(_texts(specs))
    named = {text for key, text in texts if key == "env" or key.endswith("_env")}
    values = [value for name, value in environment if _holds_secret(name, value, named)]
    values += [word for value in values for word in value.split() if len(word) >= 2 * SHORTEST]
    for _, text in (*texts, *environment):
        values += _in_address(text)
    return frozenset(
        spelling
        for value in map(str.strip, values)
        if len(value) >= SHORTEST
        for spelling in _written(value)
    )


def _holds_secret(name: str, value: str, named: set[str]) -> bool:
    is_path = value.startswith("/") and os.path.exists(value)
    return (name in named or bool(_SECRET_NAME.search(name))) and not is_path


def _texts(data: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text in the data, with the key that it is under."""
    if isinstance(data, str):
        yield key, data
    elif isinstance(data, dict):
        for name, value in data.items():
            yield from _texts(value, str(name))
    elif isinstance(data, list | tuple):
        for value in data:
            yield from _texts(value, key)


def _in_address(text: str) -> list[str]:
    """The password of a URL, and the parts of its query that are named like a secret."""
    try:
        url = urlsplit(text if "://" in text else "")
    except ValueError:
        return []
    in_query = [value for name, value in parse_qsl(url.query) if _SECRET_NAME.search(name)]
    return [unquote(url.password or ""), *in_query]


def _written(value: str) -> set[str]:
    raw = os.fsencode(value)
    encoded = base64.b64encode(raw).decode().rstrip("=")
    return {value, json.dumps(value)[1:-1], quote(raw), quote(raw, safe=""), encoded}


class Redactor:
    """Replaces the given texts, and any that has the format of a well-known credential."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._secrets = sorted(set(secrets), key=len, reverse=True)  # one may contain another

    def __call__(self, data: Any) -> Any:
        """A copy of JSON data."""
        if isinstance(data, str):
            for secret in self._secrets:
                data = data.replace(secret, MASK)
            return _SECRET_SHAPE.sub(MASK, data)
        if isinstance(data, dict):
            return {self(key): self(value) for key, value in data.items()}
        return [*map(self, data)] if isinstance(data, list | tuple) else data
