"""A finished span, and the rules for what it may hold."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from opentelemetry.trace import SpanContext, SpanKind

from routesapp.agents import propagation
from routesapp.bus.sql import storable

LONGEST_TEXT = 16_000  # characters of each text in an attribute
LONGEST_CONTENT = 256_000  # characters of an attribute that holds JSON
LONGEST_NAME = 200

Attributes = dict[str, Any]
Redact = Callable[[Any], Any]

_HTTP_STATUS = re.compile(r"\bHTTP (\d{3})\b")
_EXCEPTION = re.compile(r"^(?:\w+\.)*(\w{1,60}(?:Error|Exception))\b", re.MULTILINE)


@dataclass
class Span:
    name: str
    context: SpanContext
    parent: SpanContext | None
    began: float
    ended: float
    kind: SpanKind = SpanKind.INTERNAL
    attributes: Attributes = field(default_factory=dict)  # any that is None is left out
    # Gives what people, agents and tools said. It is called only if the environment asks for that.
    content: Callable[[], Attributes] = dict
    links: list[SpanContext] = field(default_factory=list)
    error: str | None = None  # its words, which are content too

    def fail(self, words: str, otherwise: str = "error") -> None:
        """`error.type` is an HTTP status or an exception's class, if the words name one."""
        named = _HTTP_STATUS.findall(words[:300])[:1] or _EXCEPTION.findall(words[-5000:])[-1:]
        self.attributes["error.type"] = named[0] if named else otherwise
        self.error = words

    def seal(self, redact: Redact) -> None:
        """Make it fit to leave: no credential, no content unless asked for, and no endless text."""
        with_content = captures_content()
        given = self.attributes | (_as_text(redact(self.content())) if with_content else {})
        self.name = storable(redact(self.name))[:LONGEST_NAME]
        self.attributes = {
            key: _shortened(redact(value)) if key in self.attributes else value
            for key, value in given.items()
            if value is not None
        }
        self.content = dict
        if self.error is not None:
            self.error = _shortened(redact(self.error)) if with_content else ""

    @property
    def size(self) -> int:
        """About how many characters it takes."""
        texts = [self.error, *self.attributes.values()]
        return 500 + sum(len(text) for text in texts if isinstance(text, str))


def captures_content() -> bool:
    asked = propagation.setting("INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT")
    return asked in ("true", "span_only", "span_and_event")


def _as_text(content: Attributes) -> Attributes:
    """Back ends read structured content as JSON text."""
    return {key: _json_text(_shortened(data)) for key, data in content.items() if data is not None}


def _json_text(data: Any) -> str:
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return text if len(text) <= LONGEST_CONTENT else json.dumps(_shortened(text))


def _shortened(data: Any) -> Any:
    if isinstance(data, str):
        return storable(data[:LONGEST_TEXT]) + ("…" if len(data) > LONGEST_TEXT else "")
    if isinstance(data, dict):
        return {_shortened(key): _shortened(value) for key, value in data.items()}
    return [*map(_shortened, data)] if isinstance(data, list) else data
