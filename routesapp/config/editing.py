"""Changing a YAML text in place.

Loading and dumping would lay the whole file out afresh. Here only the characters of what has
changed are replaced, so comments, indentation, quotes and line endings stay as their author left
them, and a diff shows the edit and nothing else.
"""

import re
import textwrap
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import yaml

from routesapp.config import comments, writing
from routesapp.config.reading import LINE_BREAK

_BOM = "\ufeff"
_NOTHING: Any = object()


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class _Member(NamedTuple):
    """What becomes of one key of a mapping, or one item of a list."""

    key: str | None  # None in a list
    head: Any  # the node that it starts with; None if it is to be added
    node: Any
    old: Any
    new: Any  # _NOTHING if it is to be removed


def rewrite(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """The text of the document `old`, changed to say `new`."""
    body = text.removeprefix(_BOM)
    page = _Page(body)
    splices = page.collection(yaml.compose(page.text, yaml.CBaseLoader), old, new)
    edited = page.spliced(0, len(page.text), splices)
    edited = page.comments_lost(0, len(page.text), edited, 0) + edited
    if page.text != body and edited.endswith(page.text[page.starts[-2] :]):
        edited = edited.removesuffix(page.newline)
    return text.removesuffix(body) + edited


class _Page:
    def __init__(self, text: str) -> None:
        self.newline = found[0] if (found := re.search("\r\n|\r|\n", text)) else "\n"
        self.text = text if text.endswith(("\r", "\n")) else text + self.newline
        self.starts = [0, *(line_break.end() for line_break in LINE_BREAK.finditer(self.text))]
        self._comments = {comment.start: comment for comment in comments.find(self.text)}
        self._comment_starts = list(self._comments)

    def _comments_in(self, start: int, end: int) -> list[comments.Comment]:
        first, last = (bisect_left(self._comment_starts, at) for at in (start, end))
        return [self._comments[at] for at in self._comment_starts[first:last]]

    def comments_lost(self, start: int, end: int, edited: str, column: int) -> str:
        """The comments of this stretch that its edited text lacks, each on a line of its own."""
        kept = Counter(
            line[found.start() :].rstrip()
            for line in LINE_BREAK.split(edited)
            for found in re.finditer("#", line)
        )
        lost = Counter(comment.text for comment in self._comments_in(start, end)) - kept
        return "".join(f"{' ' * column}{text}{self.newline}" for text in lost.elements())

    def spliced(self, start: int, end: int, splices: Iterator[_Splice]) -> str:
        parts = []
        for splice in sorted(splices, key=lambda splice: splice[:2]):
            parts += [self.text[start : splice.start], splice.text]
            start = splice.end
        return "".join(parts) + self.text[start:end]

    def collection(self, node: Any, old: Any, new: Any) -> Iterator[_Splice]:
        members = list((_keys if isinstance(new, dict) else _items)(node, old, new))
        return self._flow(node, members) if node.flow_style else self._block(node, members)

    def _within(self, member: _Member, flow: bool) -> Iterator[_Splice] | None:
        """The splices that change a member's value where it stands, if it can be done."""
        node, old, new = member.node, member.old, member.new
        if repr(old) == repr(new):
            return iter(())
        if isinstance(new, dict | list):
            fits = type(old) is type(new) and not isinstance(node, yaml.ScalarNode)
            return self.collection(node, old, new) if fits and new and node.value else None
        start, end = self._at(node.start_mark), self._end(node)
        is_inline = isinstance(node, yaml.ScalarNode) and node.style not in ("|", ">")
        if is_inline and start < end and "\n" not in str(new):
            return iter([_Splice(start, end, writing.inline(new, node.style, flow))])
        return None

    def _flow(self, node: Any, members: list[_Member]) -> Iterator[_Splice]:
        spans = [(self._at(m.head.start_mark), self._end(m.node)) for m in members if m.head]
        gaps = {end: self.text[end:start] for (_, end), (start, _) in pairwise(spans)}
        usual = next((gap for gap in gaps.values() if "#" not in gap), ", ")
        parts = []
        for member in members:
            if member.new is _NOTHING:
                continue
            if member.head and (splices := self._within(member, flow=True)):
                text = self.spliced(
                    self._at(member.head.start_mark), self._end(member.node), splices
                )
            elif member.key is None:
                text = writing.inline(member.new, flow=True)
            else:
                text = writing.inline({member.key: member.new}, flow=True)[1:-1]
            parts += [text, gaps.get(self._end(member.node), usual) if member.head else usual]
        yield _Splice(spans[0][0], spans[-1][1], "".join(parts[:-1]))

    def _block(self, node: Any, members: list[_Member]) -> Iterator[_Splice]:
        first = next(member for member in members if member.head)
        column = (node if first.key is None else first.head).start_mark.column
        begin = position = self._line_start(first, column)
        splices = []
        for member in members:
            if not member.head:
                splices.append(_Splice(position, position, self._lines(member, column, position)))
                continue
            start = self._line_start(member, column)
            position = self.starts[bisect_right(self.starts, self._end(member.node))]
            text = self._edited(member, column, start, position)
            lost = self.comments_lost(start, position, text, column)
            splices.append(_Splice(start, position, lost + text))
        dash = self.text[begin : begin + column]
        edited = self.spliced(begin, position, iter(splices))
        if dash.strip():  # it starts on a list item's line, and the dash stays with its first line
            edited = re.sub(f"^{re.escape(dash)}", " " * column, edited, count=1, flags=re.M)
            edited = re.sub(
                f"(?:^|(?<=\r)) {{{column}}}(?=[^\\s#])", dash, edited, count=1, flags=re.M
            )
        yield _Splice(begin, position, edited)

    def _edited(self, member: _Member, column: int, start: int, end: int) -> str:
        if member.new is _NOTHING:
            return ""
        if within := self._within(member, flow=False):
            return self.spliced(start, end, within)
        return self._replaced(member, column, start, end)

    def _lines(self, member: _Member, column: int, before: int) -> str:
        # A `|` block would swallow a deeply indented comment that follows it.
        literals = not re.compile(rf"(\s*[\r\n])? {{{column + 1}}}").match(self.text, before)
        if member.key is None:
            text = writing.block_item(member.new, literals)
        else:
            text = writing.block({member.key: member.new}, literals)
        return textwrap.indent(text, " " * column).replace("\n", self.newline)

    def _replaced(self, member: _Member, column: int, start: int, end: int) -> str:
        """The member written afresh, with its first comment at the end of its first line."""
        comment = ""
        for first in self._comments_in(start, end)[:1]:
            before = self.text[self.starts[first.line - 1] : first.start]
            comment = (before[len(before.rstrip()) :] if before.strip() else "  ") + first.text
        return self._lines(member, column, end).replace(self.newline, comment + self.newline, 1)

    def _line_start(self, member: _Member, column: int) -> int:
        line = member.head.start_mark.line
        dash = re.compile(f"[ -]{{{column}}}-")
        while member.key is None and line and not dash.match(self.text, self.starts[line]):
            line -= 1
        return int(self.starts[line])

    def _at(self, mark: Any) -> int:
        return int(self.starts[mark.line] + mark.column)

    def _end(self, node: Any) -> int:
        """Just after a node's last character; its own mark may run on over comments."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        start = self._at(node.start_mark)
        return start + len(self.text[start : self._at(node.end_mark)].rstrip(" \r\n"))


def _keys(node: Any, old: dict[str, Any], new: dict[str, Any]) -> Iterator[_Member]:
    """The file's keys in its order, each new one after the key that precedes it in `new`."""
    present = {key.value for key, _ in node.value}
    added: dict[str | None, list[_Member]] = {}
    previous = None
    for key, value in new.items():
        if key in present:
            previous = key
        elif repr(old.get(key, _NOTHING)) != repr(value):  # else implied, as `name` can be
            added.setdefault(previous, []).append(_Member(key, None, None, _NOTHING, value))
    yield from added.get(None, ())
    for head, value in node.value:
        key = head.value
        left_blank = key not in old and key not in new
        before, after = (
            (None, None) if left_blank else (old.get(key, _NOTHING), new.get(key, _NOTHING))
        )
        yield _Member(key, head, value, before, after)
        yield from added.get(key, ())


def _items(node: Any, old: list[Any], new: list[Any]) -> Iterator[_Member]:
    matcher = SequenceMatcher(None, [repr(item) for item in old], [repr(item) for item in new])
    for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        for at, to in zip_longest(range(old_from, old_to), range(new_from, new_to)):
            item, before = (None, _NOTHING) if at is None else (node.value[at], old[at])
            yield _Member(None, item, item, before, _NOTHING if to is None else new[to])
