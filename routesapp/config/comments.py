"""Where the comments of a YAML text are. YAML's parser drops them without saying."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from routesapp.config import writing
from routesapp.config.errors import Flaw, Invalid
from routesapp.config.reading import LINE_BREAK

_COMMENT = re.compile("#[^\r\n\x85\u2028\u2029]*")


class Comment(NamedTuple):
    start: int  # of its "#", in the text
    line: int
    text: str
    value_start: int | None  # of the unquoted value that it follows on its line, if any

    def as_text(self, page: str) -> str:
        """The value before it, as it would be if the comment were a part of it."""
        return page[self.value_start : self.start] + self.text


def find(text: str) -> Iterator[Comment]:
    """Of a text that is valid YAML, and has no byte order mark."""
    starts = [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text)]
    position, line, value_start = 0, 0, None
    for token in yaml.scan(text, yaml.CBaseLoader):
        start, end = (starts[m.line] + m.column for m in (token.start_mark, token.end_mark))
        style = getattr(token, "style", None)
        before = starts[token.start_mark.line + 1] if style in ("|", ">") else start
        for found in _COMMENT.finditer(text, position, before):
            while starts[line + 1] <= found.start():
                line += 1
            follows = value_start if position > starts[line] and style not in ("|", ">") else None
            yield Comment(found.start(), line + 1, found[0].rstrip(), follows)
        position = max(position, end)
        value_start = start if getattr(token, "plain", False) else None


def kept_as_text(text: str) -> str:
    """YAML typed into a form, with `issue #12` in quotes. A form has no place for a comment.

    Raises Invalid for a "#" that may well be meant as one.
    """
    for comment in reversed(list(find(text))):
        if comment.value_start is None or comment.text[1:2] in ("", " "):
            message = (
                'what follows "#" would be lost; put the value in quotes, or remove the comment'
            )
            raise Invalid(Flaw((), message, comment.line))
        value = writing.inline(" ".join(comment.as_text(text).split()), '"')
        text = text[: comment.value_start] + value + text[comment.start + len(comment.text) :]
    return text
