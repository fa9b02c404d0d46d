"""GitHub's Markdown: who a text mentions, and how to post one that pings and hides nothing.

Only a parser can say for certain what is code, and markdown-it does not say where in the text a
piece of code was. So each match is given a serial number, and the numbers are looked for in what
it parsed.
"""

import re
import secrets
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])

# GitHub looks for mentions after it has read entities and escapes, and dropped unknown tags.
_AT = re.compile(
    r"(?<![a-z0-9])(?:@|&\#0{0,9}64;?|&\#x0{0,9}40;?|&commat;)(?=[a-z0-9&<])", re.I | re.ASCII
)
_HIDING = re.compile(r"<(?=[!?])")  # starts an HTML comment, or something read like one
_BARE_LINK = re.compile(r"(?:^|(?<=[\s(]))https?://[a-z0-9.-]+/(?:(?!&lt;)[^\s<\[\]])*", re.ASCII)
_LINK_INTO_CODE = re.compile(r"(?:://|www\.)[^ \t\n`]{0,2000}`", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"^[ >]*(```|~~~)[^`\n]*$.*?(?:\1|\Z)|`[^`\n]+`|<!--(?:(?!<!--).)*?-->|https?://\S+",
    re.DOTALL | re.MULTILINE,
)
ZERO_WIDTH_SPACE = "\u200b"


def mentions(text: str, login: str) -> bool:
    """Whether the text mentions this login, outside code, addresses and HTML comments.

    This runs while a delivery waits, so it uses no parser: one can take seconds over odd text.
    """
    mention = rf"(?<![a-z0-9])@{re.escape(login)}(?![a-z0-9/-]|_+[a-z0-9])"
    return bool(re.search(mention, _NOT_PROSE.sub(" ", text), re.IGNORECASE))


def without_pings(text: str) -> str:
    """The text with a zero-width space after the "@" of each mention outside code."""
    return _replace_in_prose(text, _AT, lambda found: "@" + ZERO_WIDTH_SPACE)


def with_nothing_hidden(text: str) -> str:
    """The text with "<!--" outside code shown as it is, and an open code block closed."""
    shown = _replace_in_prose(text, _HIDING, lambda found: "&lt;", parse_replaced=True)
    if any(
        each.type.startswith("html") and _HIDING.search(each.content) for each in _tokens(shown)
    ):
        shown = _HIDING.sub("&lt;", text)  # one that starts a line has ended its code span
    return shown + _closing_fence(shown)


def _closing_fence(text: str) -> str:
    last = _parser.parse(f"{text}\n\nend")[-1]
    return f"\n{last.markup}" if last.type == "fence" else ""


def _replace_in_prose(
    text: str,
    pattern: re.Pattern[str],
    replacement: Callable[[re.Match[str]], str],
    parse_replaced: bool = False,
) -> str:
    """Replace each match, unless it is in code or in a link's address."""
    if not pattern.search(text):
        return text
    tag = f"x{secrets.token_hex(6)}x"
    shown = replacement if parse_replaced else lambda found: found[0]
    numbered = pattern.sub(lambda found: f"{shown(found)}{tag}{found.start()}x", text)
    literal = " ".join(_literal_parts(numbered))
    kept = set(map(int, re.findall(rf"{tag}(\d+)x", literal)))
    return pattern.sub(
        lambda found: found[0] if found.start() in kept else replacement(found), text
    )


def _literal_parts(text: str) -> Iterator[str]:
    """Code, and the addresses of links."""
    # GitHub reads what is indented under a footnote as prose, and markdown-it knows no footnotes.
    code = ("code_inline", "fence") if "[^" in text else ("code_inline", "fence", "code_block")
    for tokens in _certain_blocks(text):
        # After a bracket that is left open, GitHub makes no link of a bare address.
        links_bare = not any(token.type == "text" and "[" in token.content for token in tokens)
        for token in tokens:
            address = str(token.attrs.get("href") or token.attrs.get("src") or "")
            if token.type in code:
                yield token.content
            elif address.startswith(("http://", "https://")):
                yield address
            elif token.type == "text" and links_bare:
                yield from _BARE_LINK.findall(token.content)


def _tokens(text: str) -> Iterator[Token]:
    for block in _parser.parse(text):
        yield from block.children or [block]


def _certain_blocks(text: str) -> Iterator[list[Token]]:
    """The tokens of each block. Leaves out the paragraphs that GitHub may read in another way."""
    for block in _parser.parse(text):
        if not block.children:
            yield [block]
        elif _reads_alike_on_github(block.content, block.children):
            yield block.children


def _reads_alike_on_github(paragraph: str, tokens: list[Token]) -> bool:
    """False where GitHub may pair the backticks otherwise, so that none of it counts as code.

    There, a table or a comment can start inside a code span of several lines, and a bare address
    takes in a backtick that follows it. After a backtick with no partner, it finds only one span.
    """
    spans = [token.content for token in tokens if token.type == "code_inline"]
    if len(spans) > 1 and any(token.type == "text" and "`" in token.content for token in tokens):
        return False
    outline = "".join(t.content if t.type == "text" else t.markup or " " for t in tokens)
    unescaped = paragraph.replace("\\|", "|")
    return all(span in unescaped for span in spans) and not _LINK_INTO_CODE.search(outline)
