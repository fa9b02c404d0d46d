"""What a payload says to an agent."""

import json
from collections.abc import Sequence
from typing import Any

MOST_CONTENT = 400_000  # characters in a batch's content, which is about 100,000 tokens


def content_of(payload: Any) -> str | None:
    """A payload's `content`, if that is text."""
    content = payload.get("content") if isinstance(payload, dict) else None
    return content if isinstance(content, str) else None


def prompt_of(payload: Any) -> str:
    """What an agent is asked: the payload's `content`, or else all of it as JSON."""
    content = content_of(payload)
    return json.dumps(payload, ensure_ascii=False) if content is None else content


def listing(contents: Sequence[str]) -> str:
    """A batch's contents, numbered. If they are too long together, each gets an equal share."""
    if notice := notice_of_cut(contents):
        share = MOST_CONTENT // len(contents)
        contents = [text if len(text) <= share else f"{text[:share]}…" for text in contents]
    numbered = [f"{number}. {text}" for number, text in enumerate(contents, 1)]
    return "\n\n".join([notice, *numbered] if notice else numbered)


def notice_of_cut(contents: Sequence[str]) -> str:
    if sum(map(len, contents)) <= MOST_CONTENT:
        return ""
    share = MOST_CONTENT // len(contents)
    cut = sum(len(text) > share for text in contents)
    which = f"{cut:,} of the batch's {len(contents):,} events"
    return f"The content of {which} was cut to {share:,} characters."
