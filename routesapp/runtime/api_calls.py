"""A call of a source's API as a recipe asks for it, and the checks on it."""

import json
import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from routesapp.runtime.values import VerbError

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
LONGEST_PATH = 8000  # characters; servers refuse a longer request line
MAX_BODY_BYTES = 5_000_000

_ADDRESS = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:/|//)", re.IGNORECASE)
_DOTS = re.compile(r"\s*\.\.?\s*(?:;.*)?", re.DOTALL)  # some servers drop spaces, and ";" on


class ApiCall(NamedTuple):
    source: str
    method: str
    path: str  # under the source's apiUrl, with its query and with no "/" in front
    json: Any = None
    accept: str | None = None

    @classmethod
    def checked(
        cls, source: object, method: object, path: object, body: object, accept: object
    ) -> "ApiCall":
        if not isinstance(source, str):
            raise VerbError(f"api(source, method, path) takes a source's name, not {source!r}")
        call = cls(source, check_method(method), check_path(path), _as_data(body), _type(accept))
        if call.only_reads and body is not None:
            raise VerbError(f"a {call.method} has no body; put its arguments in the path, after ?")
        return call

    @property
    def only_reads(self) -> bool:
        return self.method in ("GET", "HEAD")

    def __str__(self) -> str:
        return f"{self.method} /{self.path}"


def check_method(method: object) -> str:
    if not isinstance(method, str) or method.upper() not in METHODS:
        raise VerbError(f"{method!r} is not a method; give one of {', '.join(METHODS)}")
    return method.upper()


def check_path(path: object) -> str:
    """Gives the path without its first "/". Raises VerbError if it could leave the apiUrl."""
    if not isinstance(path, str):
        raise VerbError(f'a path is text, such as "/repos/acme/site/issues", not {path!r}')
    if why := _flaw(path):
        raise VerbError(f"{path!r:.200} is not a path under the source's apiUrl: {why}")
    return path.removeprefix("/")


def _flaw(path: str) -> str | None:
    if len(path) > LONGEST_PATH:
        return f"it is over {LONGEST_PATH:,} characters long"
    if _ADDRESS.match(path):
        return "leave out the scheme and the host"
    if not path.isprintable():
        return "it holds a control character"
    if "#" in path or "\\" in path:
        return 'write "#" as %23 and a backslash as %5C'
    if climbs(path.partition("?")[0]):
        return 'it has a "." or a ".." between its slashes'
    return None


def climbs(path: str) -> bool:
    """Whether a part is "." or "..", however many proxies decode the path on its way."""
    while (decoded := unquote(path)) != path:
        path = decoded
    return any(map(_DOTS.fullmatch, re.split(r"[/\\?#\0]", path)))


def _as_data(body: object) -> Any:
    try:
        text = json.dumps(body, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise VerbError(f"the body of an api call is JSON data: {error}") from None
    if len(text) > MAX_BODY_BYTES:
        raise VerbError("the body of an api call is over 5 MB")
    return json.loads(text)


def _type(accept: object) -> str | None:
    if accept is None or (isinstance(accept, str) and accept.isascii() and accept.isprintable()):
        return accept
    raise VerbError(f'accept is a media type, such as "text/plain", not {accept!r}')
