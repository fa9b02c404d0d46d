"""Turns the parts of messages and artifacts into the text of an answer."""

import json
import mimetypes
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from email.message import Message as MediaType
from itertools import pairwise

from a2a.types import Message, Part, Role

from routesapp.agents import wire
from routesapp.agents.a2a import adk
from routesapp.agents.a2a.payload import data_of
from routesapp.agents.protocol import MAX_ANSWER_BYTES, AgentError

_TEXT_TYPE = re.compile(r"text/.*|application/(.*[+-])?(json|ndjson|xml|yaml|toml|markdown|sql)")
# An agent that wraps a local model often passes on the reasoning that its answer starts with.
_REASONING = re.compile(r"\A\s*<think>.*?</think>\s*(?=\S)", re.DOTALL)
_TEXT_SUFFIXES = (".md", ".markdown", ".yaml", ".yml", ".toml", ".log", ".diff", ".patch")


@dataclass
class _File:
    name: str
    media_type: str
    charset: str | None
    content: bytearray

    def goes_on_in(self, part: Part) -> bool:
        return part.filename in ("", self.name) and part.media_type in ("", self.media_type)


class Text:
    """The text of one message or artifact, which may come in pieces.

    Text and text files are read, data becomes JSON, and any other file is named. Reasoning and
    tool calls are left out.
    """

    def __init__(self, parts: Sequence[Part] = ()) -> None:
        self.size = 0
        self._pieces: list[str | _File] = []
        self._ends_in_text = False
        self.add(parts, chunks=False)

    def add(self, parts: Sequence[Part], *, chunks: bool) -> None:
        """`chunks` says that text parts continue one another. Otherwise each gets its own line."""
        for part in parts:
            if not (adk.is_thought(part) or adk.is_tool_traffic(part)):
                self._add(part, chunks)

    def __str__(self) -> str:
        text = "".join(
            piece if isinstance(piece, str) else wire.decode(piece.content, piece.charset)
            for piece in self._pieces
        )
        return _REASONING.sub("", text)

    def _add(self, part: Part, chunk: bool) -> None:
        last = self._pieces[-1] if self._pieces else None
        if part.HasField("raw") and isinstance(last, _File) and last.goes_on_in(part):
            last.content += part.raw  # a chunk may end in the middle of a character
            self.size += len(part.raw)
        elif piece := _read(part):
            is_text = part.HasField("text")
            if last and not (is_text and self._ends_in_text and (chunk or _spaced(last, piece))):
                self._pieces.append("\n")
            self._pieces.append(piece)
            self._ends_in_text = is_text
            self.size += len(piece if isinstance(piece, str) else piece.content)


class Remarks:
    """What an agent says while it works, which is its answer if it gives no other.

    The last remark counts, as those before it report progress. But some servers stream an answer
    a word to a status, and a remark that starts with a space gives that away.
    """

    def __init__(self) -> None:
        self._said: list[str] = []
        self._size = 0
        self._streamed = False

    def add(self, message: Message) -> None:
        if message.role == Role.ROLE_USER or not (text := str(Text(message.parts))):
            return
        self._streamed |= bool(self._said) and text.startswith(" ")
        if self._size > MAX_ANSWER_BYTES:  # as one text it is refused, so only the last can count
            self._said[-1] = ""
        self._said.append(text)
        self._size += len(text)

    def __str__(self) -> str:
        if self._streamed and self._size > MAX_ANSWER_BYTES:
            raise AgentError(wire.TOO_LONG)
        return "".join(self._said if self._streamed else self._said[-1:])


def are_chunks(parts: Iterable[Part]) -> bool:
    """Whether the text parts of a stored artifact are pieces of one text.

    A stream says so with `append`, but a stored task keeps no trace of that. So parts count as
    texts of their own only if each reads as one: several words, or the end of a sentence.
    """
    texts = [part.text for part in parts if part.text and not adk.is_thought(part)]
    whole = all(" " in text.strip() or text.rstrip().endswith(tuple(".!?。")) for text in texts)
    return not whole or any(_spaced(before, after) for before, after in pairwise(texts))


def _read(part: Part) -> str | _File:
    match part.WhichOneof("content"):
        case "data":
            return json.dumps(data_of(part), ensure_ascii=False, sort_keys=True)
        case "raw":
            label = MediaType()
            label["Content-Type"] = _media_type(part)
            if _TEXT_TYPE.fullmatch(label.get_content_type()):
                charset = label.get_content_charset()
                return _File(part.filename, part.media_type, charset, bytearray(part.raw))
            return f"[file {part.filename or part.media_type}, {len(part.raw)} bytes]"
    return part.text or part.url


def _media_type(part: Part) -> str:
    if "/" in part.media_type and part.media_type != "application/octet-stream":
        return part.media_type
    if part.filename.lower().endswith(_TEXT_SUFFIXES):
        return "text/plain"
    guessed, compression = mimetypes.guess_type(part.filename)
    return guessed if guessed and not compression else "application/octet-stream"


def _spaced(before: str | _File, after: str | _File) -> bool:
    """Whether two texts bring their own space between them."""
    texts = isinstance(before, str) and isinstance(after, str)
    return texts and (str(before)[-1].isspace() or str(after)[0].isspace())
