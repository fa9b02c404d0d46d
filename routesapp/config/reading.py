"""YAML text to plain data, with the line of every key.

Scalars stay text, for the schema to type: YAML's own rules would turn a skill named `no` into
False and `12:30` into 750.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

import yaml

from routesapp.config.errors import Flaw, Invalid, KeyPath
from routesapp.config.spec import Bare

MAX_BYTES = 2**20
MAX_DEPTH = 100
LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts lines

_NULLS = ("", "~", "null", "Null", "NULL")
# A topic pattern or a cron schedule, where a value starts.
_WILDCARD_FIRST = re.compile(
    r"(?:[:,\[]|^ *-)[ \t]*"
    r"(\*(?:/\d+)?(?: [-\w*/,]+){4,5}|@[a-z]+\b|[*#](?:\.[^\s,\]}]*|(?= *$| *[,\]}]| +#)))"
)

_STRAYS = (
    (re.compile("<<<<<<< "), "a merge conflict is not resolved"),
    (re.compile("```"), "remove the Markdown code fence"),
    (re.compile(r"[ -]*(\w+:)?\xa0"), "this line has a no-break space; type a plain one"),
)


class Parsed(NamedTuple):
    data: Any
    lines: dict[KeyPath, int]

    def line(self, path: KeyPath) -> int:
        """The line of a key, or of the nearest key above it that the file has."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)


def decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        _refuse("the file is larger than 1 MB", 1)
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        _refuse("this is not UTF-8; save the file as UTF-8", content.count(10, 0, error.start) + 1)


def parse(text: str) -> Parsed:
    """Read one YAML document, or raise Invalid. An empty one is None."""
    lines: dict[KeyPath, int] = {}
    data = None
    events = yaml.parse(text, yaml.CBaseLoader)
    try:
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = _value(next(events), events, (), lines)
                if value is not None and data is not None:
                    _refuse('a file holds one document; move what follows "---"', _line(event))
                data = data if value is None else value
    except yaml.MarkedYAMLError as error:
        raise Invalid(_syntax_flaw(error, text)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(10, 0, error.position) + 1
        _refuse("this line holds a control character; save the file as plain UTF-8 text", line)
    return Parsed(data, lines)


def quoting_hint(text: str, line: int) -> str | None:
    """Advice for a line on which YAML takes a pattern for a comment or an alias."""
    rows = LINE_BREAK.split(text, maxsplit=line)
    if line <= len(rows) and (found := _WILDCARD_FIRST.search(rows[line - 1])):
        return f'a value that starts with {found[1][0]} needs quotes: write "{found[1][:255]}"'
    return None


def stray_text(text: str) -> Flaw | None:
    """What git or pasting has left in a file that does not load, which YAML would misdescribe."""
    for line, row in enumerate(LINE_BREAK.split(text.removeprefix("\ufeff")), 1):
        for pattern, message in _STRAYS:
            if pattern.match(row):
                return Flaw((), message, line)
    return None


def _value(event: Any, events: Iterator[Any], path: KeyPath, lines: dict[KeyPath, int]) -> Any:
    if isinstance(event, yaml.AliasEvent):
        _refuse("aliases are not read; write the value out, or put it in quotes", _line(event))
    if event.tag and event.tag != "tag:yaml.org,2002:str":
        _refuse("tags are not read; a value that starts with ! needs quotes", _line(event))
    if isinstance(event, yaml.ScalarEvent):
        if event.style or event.tag:
            return event.value
        return None if event.value in _NULLS else Bare(event.value)
    if len(path) >= MAX_DEPTH:
        _refuse(f"nested more than {MAX_DEPTH} deep", _line(event))
    if isinstance(event, yaml.MappingStartEvent):
        return _mapping(events, path, lines)
    items: list[Any] = []
    while not isinstance(item := next(events), yaml.SequenceEndEvent):
        lines[*path, len(items)] = _line(item)
        items.append(_value(item, events, (*path, len(items)), lines))
    return items


def _mapping(events: Iterator[Any], path: KeyPath, lines: dict[KeyPath, int]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        if not isinstance(key, yaml.ScalarEvent):
            _refuse("a key must be text; a value that starts with { needs quotes", _line(key))
        place = (*path, key.value)
        if key.value in mapping:
            _refuse(f"{key.value[:100]!r} is already set on line {lines[place]}", _line(key))
        lines[place] = _line(key)
        mapping[key.value] = _value(next(events), events, place, lines)
    return mapping


def _syntax_flaw(error: yaml.MarkedYAMLError, text: str) -> Flaw:
    """Names the cause without quoting the line, which may hold a secret."""
    rows = LINE_BREAK.split(text.rstrip())
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    places = [min(mark.line + 1, len(rows)) for mark in marks] or [1]
    for line in places:
        if hint := quoting_hint(text, line):
            return Flaw((), hint, line)
    if re.match(r" *\t", rows[places[0] - 1]):
        return Flaw((), "indent with spaces, not tabs", places[0])
    message = f"not valid YAML: {error.problem}"
    if "mapping values" in message:
        message += '; check the indentation, and put a value that holds ": " in quotes'
    elif error.context:
        message += f" {error.context} that starts on line {places[-1]}"
    return Flaw((), message, places[-1] if "simple key" in message else places[0])


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _refuse(message: str, line: int) -> NoReturn:
    raise Invalid(Flaw((), message, line)) from None
