"""Mends the headers of each HTTP answer, so that a sloppy one cannot cost us a good body.

Browsers and curl skip a header that they cannot read. aiohttp refuses the whole answer, by which
time the agent has done its work, and it has no setting for this. So its protocol is subclassed.
"""

import re
from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler
from aiohttp.http import HttpProcessingError

MAX_HEAD_BYTES = 1_000_000  # the status line and all the headers

_BLANK_LINE = re.compile(rb"\n\r?\n")
_INTERIM = re.compile(rb"HTTP/\S+ 10[023]")  # such as Early Hints, which the answer follows
_NO_CONTENT = re.compile(rb"HTTP/\S+ 204")
_FOLD = re.compile(rb"\r?\n[ \t]+")
_FIELD = re.compile(rb"^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$", re.MULTILINE)
_CONTROLS = bytes([*range(9), *range(10, 32), 127])


class LenientConnector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._factory: Any = partial(_MendingHandler, loop=self._loop)


class _MendingHandler(ResponseHandler):
    _head: bytearray | None = None  # what has come of an answer whose headers are not yet whole

    def set_response_params(self, **options: Any) -> None:
        self._head = bytearray()
        options |= dict.fromkeys(("max_line_size", "max_field_size", "max_headers"), MAX_HEAD_BYTES)
        super().set_response_params(**options)

    def data_received(self, data: bytes) -> None:
        if (head := self._head) is None:
            return super().data_received(data)
        searched = max(len(head) - 2, 0)
        head += data
        while (blank := _BLANK_LINE.search(head, searched)) and _INTERIM.match(head):
            head[: blank.end()], searched = b"", 0
        if (blank.start() if blank else len(head)) > MAX_HEAD_BYTES:
            self.set_exception(HttpProcessingError(message="over 1 MB of headers"))
            self.abort()
        elif not b"HTTP/".startswith(head[:5].lstrip()):
            self._pass_on(bytes(head))  # for the parser to refuse
        elif blank:
            body = head[blank.end() :]
            if body and (self._skip_payload or _NO_CONTENT.match(head)):  # it may have none
                body.clear()
                self.force_close()
            self._pass_on(_mended(bytes(head[: blank.start()]).lstrip()) + body)
        return None

    def _pass_on(self, data: bytes) -> None:
        self._head = None
        super().data_received(data)


def _mended(head: bytes) -> bytes:
    """Without lines that are not headers, control characters, or repeats."""
    status, _, lines = _FOLD.sub(b" ", head).partition(b"\n")
    fields = {
        (name.lower(), value.translate(None, _CONTROLS).strip()): name
        for name, value in _FIELD.findall(lines)
    }
    chunked = any(n == b"transfer-encoding" and b"chunked" in v.lower() for n, v in fields)
    overruled = b"content-length" if chunked else b"transfer-encoding"
    kept = [name + b": " + value for (key, value), name in fields.items() if key != overruled]
    return b"\r\n".join([status.translate(None, _CONTROLS), *kept, b"", b""])
