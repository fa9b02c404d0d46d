"""Carries a payload through a2a-sdk untouched.

The library keeps data as protobuf, where every number is a float: issue 42 would arrive as 42.0,
and a 64-bit id rounded. So the payload goes through it sealed, as text, and is opened on the way
out.
"""

import json
import uuid
from typing import Any

import httpx2
from a2a.helpers import new_data_part
from a2a.types import Part
from google.protobuf.json_format import MessageToDict

from routesapp.agents import wire

_SEAL = uuid.uuid4().hex


def sealed(payload: Any) -> Part:
    text = _SEAL + wire.sendable(json.dumps(payload, ensure_ascii=False))
    # The library treats objects and other values differently for 0.3, so the seal keeps the shape.
    return new_data_part({_SEAL: text} if isinstance(payload, dict) else text)


def data_of(part: Part) -> Any:
    """The data in a part that the agent sent, with its whole numbers as integers again."""

    def number(text: str) -> int | float:
        return int(text[:-2]) if text.endswith(".0") else float(text)

    return json.loads(json.dumps(MessageToDict(part.data)), parse_float=number)


class UnsealingClient(httpx2.AsyncClient):
    def build_request(self, *arguments: Any, **options: Any) -> httpx2.Request:
        options["json"] = _opened(options.get("json"))
        return super().build_request(*arguments, **options)


def _opened(node: Any) -> Any:
    match node:
        case str() if node.startswith(_SEAL):
            return json.loads(node.removeprefix(_SEAL))
        case dict() if _SEAL in node:
            return _opened(node[_SEAL])
        case dict():
            return {key: _opened(value) for key, value in node.items()}
        case list():
            return [_opened(item) for item in node]
    return node
