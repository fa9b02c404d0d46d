"""Reading a request's body, and picking parts out of JSON whose shape is not promised."""

from typing import Any
from urllib.parse import parse_qs

from django.utils.http import parse_header_parameters

from routesapp.bus import strict_json
from routesapp.bus.lean import Refusal

FORM = "application/x-www-form-urlencoded"
MAX_FIELDS = 1000


def media_type(content_type: str | None) -> str:
    return (content_type or "").partition(";")[0].strip().lower()


def read(body: bytes, content_type: str | None) -> Any:
    """JSON as it is, a form as an object, and all else as text."""
    media = media_type(content_type)
    if not body:
        return {}
    if media.endswith(("/json", "+json")):
        return strict_json.read(body)
    if media == FORM:
        return form(body)
    try:
        return body.decode(parse_header_parameters(content_type or "")[1].get("charset", "utf-8"))
    except (LookupError, ValueError):
        raise Refusal(400, "The body is not text in UTF-8, or in the charset given.") from None


def form(body: bytes) -> dict[str, str | list[str]]:
    if body.lstrip().startswith((b"{", b"[")):  # as `curl -d` sends it; with an "=" it would parse
        raise Refusal(400, "This is JSON called a form. Send Content-Type: application/json.")
    try:
        fields = parse_qs(body.decode(), True, True, errors="strict", max_num_fields=MAX_FIELDS)
    except ValueError:
        why = f"The body is not a UTF-8 form of up to {MAX_FIELDS} fields."
        raise Refusal(400, f"{why} Send text with Content-Type: text/plain.") from None
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def json_object(body: bytes) -> dict[str, Any]:
    if not isinstance(value := strict_json.read(body), dict):
        raise Refusal(400, "The body must be a JSON object.")
    return value


def at(data: Any, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text_at(data: Any, *path: str) -> str | None:
    return value if isinstance(value := at(data, *path), str) else None


def list_at(data: Any, *path: str) -> list[Any]:
    return value if isinstance(value := at(data, *path), list) else []
