"""What a payload says to an agent."""

import json
from typing import Any


def content_of(payload: Any) -> str | None:
    """A payload's `content`, if that is text."""
    content = payload.get("content") if isinstance(payload, dict) else None
    return content if isinstance(content, str) else None


def prompt_of(payload: Any) -> str:
    """What an agent is asked: the payload's `content`, or else all of it as JSON."""
    content = content_of(payload)
    return json.dumps(payload, ensure_ascii=False) if content is None else content
