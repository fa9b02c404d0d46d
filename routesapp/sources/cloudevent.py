"""CloudEvents 1.0 over HTTP, in binary and structured mode.

The official SDK is made for senders: it invents a missing id, and reads broken JSON as text.
"""

import base64
import re
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from routesapp.bus.lean import Refusal
from routesapp.sources import bodies
from routesapp.sources.protocol import Posted

STRUCTURED = "application/cloudevents+json"
_ABOUT_THE_DATA = ("data", "data_base64", "datacontenttype")


class CloudEvent(NamedTuple):
    id: str
    source: str
    type: str
    subject: str | None
    data: Any
    attributes: dict[str, Any]  # all of them, with `time` and any extensions


def read(posted: Posted) -> CloudEvent | None:
    """None if the request does not claim to be a CloudEvent."""
    content_type = posted.headers.get("content-type")
    if (media := bodies.media_type(content_type)) == STRUCTURED:
        envelope = bodies.json_object(posted.body)
        return _checked(envelope, _data_in(envelope))
    if media.startswith("application/cloudevents"):
        raise Refusal(415, f"Send CloudEvents one at a time, in binary mode or as {STRUCTURED}.")
    if "ce-specversion" not in posted.headers:
        return None
    attributes = {k[3:]: _decoded(k, v) for k, v in posted.headers.items() if k.startswith("ce-")}
    return _checked(attributes, bodies.read(posted.body, content_type))


def _decoded(header: str, value: str) -> str:
    if quoted := re.fullmatch(r'"(.*)"', value):
        value = re.sub(r"\\(.)", r"\1", quoted[1])
    try:
        return unquote_to_bytes(value.encode("latin-1")).decode()
    except UnicodeError:
        raise Refusal(400, f"The header {header} is not percent-encoded UTF-8.") from None


def _data_in(envelope: dict[str, Any]) -> Any:
    if (encoded := bodies.text_at(envelope, "data_base64")) is None:
        return envelope.get("data", {})
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise Refusal(400, "The CloudEvent's data_base64 is not base64.") from None
    return bodies.read(data, bodies.text_at(envelope, "datacontenttype"))


def _checked(attributes: dict[str, Any], data: Any) -> CloudEvent:
    if attributes.get("specversion") != "1.0":
        raise Refusal(400, 'The CloudEvent\'s specversion must be "1.0".')
    for name in ("id", "source", "type"):
        if not bodies.text_at(attributes, name):
            raise Refusal(400, f"The CloudEvent needs its {name}, as text.")
    subject = bodies.text_at(attributes, "subject")
    kept = {name: value for name, value in attributes.items() if name not in _ABOUT_THE_DATA}
    return CloudEvent(kept["id"], kept["source"], kept["type"], subject, data, kept)
