"""Turns Markdown into mrkdwn, Slack's own format, and splits it into messages.

It rewrites only what Slack would show raw, so text that is already mrkdwn stays as it is. That
is why it uses no Markdown parser, which would read *bold* as italic and lay the lines out anew.
"""

import html
import re
from collections import deque
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

FENCE = "```"
LONGEST = 3900  # characters of one message. Past about 4,000, Slack splits it anywhere
WIDEST = 60  # columns to which a table's cells are padded

_OPENING = re.compile(r"( *)(`{3,}|~~~) ?([\w+#.-]*) *")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(\S.*)")
_BULLET = re.compile(r"^([ >]*)[*+] (?=[^\s*])")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[ |:-]+")
_UNTOUCHED = re.compile(
    r"(?P<code>``[^`].{0,500}?``|`[^`]+`)"
    r"|!?\[(?P<label>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"""\(<?(?P<url>(?:https?://|mailto:)(?:[^\s()<>]|\([^\s()<>]*\)){1,2000})>?(?: "[^"]*")?\)"""
    r"|(?P<bare>https?://(?:(?!(?:\*{2,3}|~~)(?![\w/*]))[^\s`])*[^\s`*~_.,:;)!?])"
)
_CLOSING = "\1"  # stands before each closing mark that was rewritten, until its line is done
_STYLES = [
    (
        re.compile(rf"(?<![\w*/]){mark}(?=\S){inside}(?<=\S){mark}(?![\w*]|(?<=/..)/)", re.ASCII),
        f"{opening}{text}{_CLOSING}{opening[::-1]}",
    )
    for mark, inside, opening, text in (
        (r"\*\*\*", r"([^*]+)", "*_", r"\1"),
        (r"\*\*", r"([^*]*)\*([^*\s][^*]*)\*([^*]*)", "*", r"\1_\2_\3"),
        (r"\*\*", r"((?:[^*]|(?<= )\*(?= ))+)", "*", r"\1"),
        ("__", r"([^_ ]+ [^_]+)", "*", r"\1"),  # one word is more often a name, such as __init__
        ("~~", r"([^~]+)", "~", r"\1"),
    )
]


def render(text: str) -> str:
    """Every ping is markup in angle brackets, and the only ones left unescaped are web links."""
    lines = text.replace("\0", "").replace(_CLOSING, "").replace("\r\n", "\n").split("\n")
    return "\n".join(_blocks(lines))


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def _blocks(lines: list[str]) -> Iterator[str]:
    at, in_code = 0, False  # in a code block as mrkdwn writes one, whose fences share a line
    while at < len(lines):
        line = lines[at]
        opening = None if in_code else _OPENING.fullmatch(line)
        # A word after the fence is a language, unless it is all that the block holds.
        if opening and (end := _closing(lines, at, opening[2])) and end > at + bool(opening[3]):
            yield from _code([each.removeprefix(opening[1]) for each in lines[at + 1 : end]])
            at = end
        elif not in_code and (end := _table_end(lines, at)):
            yield from _code(_table([line, *lines[at + 2 : end]]))
            at = end - 1
        elif in_code or FENCE in line:
            pieces = enumerate(line.split(FENCE), in_code)
            yield FENCE.join(_escape(piece) if n % 2 else _inline(piece) for n, piece in pieces)
            in_code ^= line.count(FENCE) % 2 == 1
        else:
            yield _line(line)
        at += 1


def _closing(lines: list[str], start: int, fence: str) -> int | None:
    """Where the block that opens at this line ends. None if it is not one that Markdown wrote."""
    for at in range(start + 1, len(lines)):
        if (line := lines[at].strip()).startswith(fence) and not line.strip(fence):
            return at
        if fence == FENCE and line.endswith(FENCE) and line.count(FENCE) == 1:
            return None
    return len(lines) if fence[0] == "`" else None


def _code(lines: list[str]) -> list[str]:
    """Slack knows no languages, and ends a block at any three backticks."""
    inert = (re.sub("`(?=``)", "`\u200b", _escape(line)) for line in lines)
    return [FENCE, *inert, FENCE]


def _table_end(lines: list[str], start: int) -> int | None:
    if "|" not in lines[start] or not _TABLE_RULE.fullmatch("".join(lines[start + 1 : start + 2])):
        return None
    return next((at for at in range(start + 2, len(lines)) if "|" not in lines[at]), len(lines))


def _table(lines: list[str]) -> list[str]:
    """Slack's text has no tables, so one becomes aligned columns of plain text."""
    rows = [list(map(_cell, re.split(r"(?<!\\)\|", line.strip().strip("|")))) for line in lines]
    widths: dict[int, int] = {}
    for row in rows:
        for at, cell in enumerate(row):
            widths[at] = min(max(widths.get(at, 0), cell_len(cell)), WIDEST)
    rows.insert(1, ["-" * widths[at] for at in range(len(rows[0]))])
    return [" | ".join(_pad(c, widths[at]) for at, c in enumerate(row)).rstrip() for row in rows]


def _pad(cell: str, width: int) -> str:
    return set_cell_size(cell, max(width, cell_len(cell)))


def _cell(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return f"{found['label']} ({found['url']})" if found["url"] else found[0].strip("`")

    text = re.sub(r"\*\*([^*]+)\*\*", r"\1", text.strip().replace("\\|", "|"))
    return _UNTOUCHED.sub(plain, text)


def _line(line: str) -> str:
    if heading := _HEADING.fullmatch(line):
        title = re.sub(r" #+$", "", heading[1].rstrip())
        return _inline(title, bold=True)
    return _inline(_BULLET.sub(r"\1• ", line))


def _inline(text: str, bold: bool = False) -> str:
    """Code and links are set aside while the styles around them are rewritten.

    Slack takes a mark that follows a bare address for part of it, so where a style that was
    rewritten ends on one, the address becomes a link.
    """
    aside: deque[re.Match[str]] = deque()

    def set_aside(found: re.Match[str]) -> str:
        aside.append(found)
        return "\0"

    styled = _styled(_escape(_UNTOUCHED.sub(set_aside, text)))
    if bold:
        styled = "*" + re.sub(r"(?<!\w)\*([^*]+)\*(?!\w)", r"\1", styled) + f"{_CLOSING}*"

    def put_back(place: re.Match[str]) -> str:
        found, tail = aside.popleft(), place["tail"]
        if found["url"]:
            return _link(found["url"], found["label"]) + (tail or "")
        if found["bare"] and tail is not None and ">" not in found[0]:
            return _bare_link(found[0], tail)
        return _escape(found[0]) + (tail or "")

    places = rf"\0(?:(?P<tail>[_.,:;)!?]*)(?={_CLOSING}))?"
    return re.sub(places, put_back, styled).replace(_CLOSING, "")


def _bare_link(address: str, tail: str) -> str:
    """Of the punctuation after it, underscores and a bracket that it opened are the address's."""
    opened = address.count("(") > address.count(")")
    rest = tail.removeprefix(")") if opened else tail.lstrip("_")
    return _link(address + tail.removesuffix(rest), "") + rest


def _styled(text: str) -> str:
    for pattern, replacement in _STYLES:
        text = pattern.sub(replacement, text)
    return text


def _link(url: str, label: str) -> str:
    address, label = _escape(url).replace("|", "%7C"), _styled(_escape(label.strip()))
    return f"<{address}|{label}>" if label else f"<{address}>"


def split(text: str) -> list[str]:
    """Rendered text as messages that each fit, and that each close the code blocks they open.

    A paragraph or a code block moves whole to the next message, unless it is too long for one.
    """
    if len(text) <= LONGEST:
        return [text]
    messages = [""]
    for piece in (piece for part in _paragraphs(text) for piece in _within_limit(part)):
        if len(messages[-1]) + len(piece) > LONGEST:
            messages.append("")
        messages[-1] += piece
    return [message.strip("\n") for message in messages if message.strip()]


def _paragraphs(text: str) -> Iterator[str]:
    for at, part in enumerate(re.split(f"({FENCE}.*?{FENCE})", text, flags=re.DOTALL)):
        yield from [part] if at % 2 else re.split(r"(?<=\n\n)", part)


def _within_limit(part: str) -> Iterator[str]:
    if len(part) <= LONGEST:
        yield part
    elif part.startswith(FENCE):
        code = part.removeprefix(FENCE).removesuffix(FENCE).removeprefix("\n")
        for piece in _cut(code, LONGEST - 2 * len(FENCE) - 3):
            yield "\n".join((FENCE, piece.removesuffix("\n"), FENCE, ""))
    else:
        yield from _cut(part, LONGEST)


def _cut(text: str, limit: int) -> Iterator[str]:
    """Cuts after a line, or else after a word, and never inside a link or an entity."""
    while len(text) > limit:
        head = re.sub(r"<[^<>]*\Z|&\w{0,3}\Z", "", text[:limit]) or text[:limit]
        end = head.rfind("\n") + 1 or _last_space(head) + 1 or len(head)
        yield text[:end]
        text = text[end:]
    yield text


def _last_space(text: str) -> int:
    return re.sub(r"<[^<>]*>", lambda link: "x" * len(link[0]), text).rfind(" ")
