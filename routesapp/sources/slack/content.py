"""The words of a Slack message, wherever they are: its text, blocks, attachments and files."""

from collections.abc import Iterable, Iterator
from typing import Any
from xml.sax.saxutils import unescape

from routesapp.sources.bodies import at, list_at, text_at

# The keys under which a block, or an element of one, holds more that a person can read.
_NESTED = ("title", "text", "fields", "elements", "accessory", "blocks", "details", "output")
_REFERENCES = {
    "user": "<@{user_id}>",
    "channel": "<#{channel_id}>",
    "usergroup": "<!subteam^{usergroup_id}>",
    "broadcast": "<!{range}>",
    "emoji": ":{name}:",
}


def of(message: dict[str, Any]) -> str:
    """All that a person would read there. Slack escapes only &, < and >."""
    attachments = map(_attachment, list_at(message, "attachments"))
    files = map(_file, list_at(message, "files"))
    return unescape(_joined([_text_and_blocks(message), *attachments, *files], "\n\n"))


def _joined(parts: Iterable[str | None], between: str = "\n") -> str:
    return between.join(filter(None, parts))


def _text_and_blocks(message: Any) -> str:
    """A person's text comes again as a rich_text block. An app's is often a summary of its own."""
    text, blocks = text_at(message, "text") or "", list_at(message, "blocks")
    typed = bool(text) and not at(message, "bot_id")
    shown = _joined(_block(b) for b in blocks if not (typed and at(b, "type") == "rich_text"))
    if _letters(shown) in _letters(text):
        return text or shown
    return shown if _letters(text) in _letters(shown) else _joined([text, shown])


def _letters(text: str) -> str:
    """The text without its spacing and formatting, to tell whether two say the same."""
    return "".join(filter(str.isalnum, unescape(text)))


def _block(block: Any) -> str:
    if isinstance(block, list):
        return _joined(map(_block, block))
    if not isinstance(block, dict):
        return block if isinstance(block, str) else ""
    kind, inner = text_at(block, "type") or "", list_at(block, "elements")
    if kind in _REFERENCES:
        return _REFERENCES[kind].format_map(_Fields(block))
    if kind in ("link", "button") and (url := text_at(block, "url")):
        return _link(url, _block(block.get("text")))
    if kind in ("rich_text_section", "rich_text_quote", "rich_text_preformatted"):
        line = "".join(map(_block, inner))
        return f"```{line}```" if kind == "rich_text_preformatted" else line
    if kind == "rich_text_list":
        return _joined(f"- {_block(item)}" for item in inner)
    if kind == "table":
        rows = (row for row in list_at(block, "rows") if isinstance(row, list))
        return _joined(" | ".join(map(_block, row)) for row in rows)
    return _joined(_block(block.get(key)) for key in _NESTED) or text_at(block, "alt_text") or ""


class _Fields(dict[str, Any]):
    def __missing__(self, key: str) -> str:
        return ""


def _link(url: str | None, label: str | None) -> str:
    if not url:
        return label or ""
    return f"<{url}|{label}>" if label and label != url else f"<{url}>"


def _attachment(attachment: Any) -> str:
    """An alert in the older format, or a message that someone has forwarded."""
    words = _joined([
        text_at(attachment, "pretext"),
        _link(text_at(attachment, "title_link"), text_at(attachment, "title")),
        _text_and_blocks(attachment) or _forwarded_blocks(attachment),
        *_fields(attachment),
    ])  # fmt: skip
    said = words or text_at(attachment, "fallback")
    return _joined([text_at(attachment, "author_name"), said, text_at(attachment, "footer")])


def _forwarded_blocks(attachment: Any) -> str:
    return _block([at(each, "message", "blocks") for each in list_at(attachment, "message_blocks")])


def _fields(attachment: Any) -> Iterator[str]:
    for field in list_at(attachment, "fields"):
        value = at(field, "value")
        yield _joined([text_at(field, "title"), None if value is None else str(value)], ": ")


def _file(file: Any) -> str:
    """Its name, and the start of its text where Slack sends that, as for a snippet or an email."""
    name = text_at(file, "name") or text_at(file, "title") or "with no name"
    return _joined([f"[file {name}]", text_at(file, "plain_text") or text_at(file, "preview")])
