"""Separates a model's answer from the reasoning that a server has left in its text.

A tag counts only where a model's reasoning would put it. In code, in quotes or in the middle of a
sentence, it is something that the answer talks about, and stays.
"""

import re
from collections.abc import Collection

from pydantic_ai.messages import ModelResponse, TextPart

_THINK = {
    "<think>": "</think>",
    "<seed:think>": "</seed:think>",
    "<mm:think>": "</mm:think>",
    "◁think▷": "◁/think▷",
}
# These are reasoning only at the very start, as an answer may use some as ordinary XML.
_LEADING = _THINK | {
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<reasoning>": "</reasoning>",
    "[THINK]": "[/THINK]",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis": "<|channel|>final<|message|>",
    "<|start|>assistant<|channel|>analysis": "<|channel|>final<|message|>",
    "<|channel|>final": "<|message|>",
}
# gpt-oss's channels, from a server that has dropped the special tokens between their names.
_BARE_CHANNELS = re.compile(r"\s*analysis(?=[A-Z]).*?assistantfinal", re.DOTALL)
_OPENER = re.compile(rf"\s*({'|'.join(map(re.escape, _LEADING))})")
_TAG = re.compile("|".join(map(re.escape, [*_THINK, *_THINK.values()])))
_CODE = re.compile(r"^ {0,3}(```|~~~)[^`\n]*\n.*?^ {0,3}\1|`[^`\n]+`", re.DOTALL | re.MULTILINE)
_MID_SENTENCE = re.compile(r"[^\s.!?。](?<![.!?][\"'\u201d)*]) +\Z")
_SENTENCE_GOES_ON = re.compile(r" [a-z]|[,.:;]")
_WRAPPERS = ('""', "''", "\u201c\u201d", "\u2018\u2019", "()", "[]", "**", "__", "||", '"\\')
_BLANK = re.compile(r"\s*\n| (?! )|")
# How each family of models starts a tool call. One that follows a space is being talked about.
_TOOL_CALL = re.compile(
    r"(?:^|(?<=[.:!?。]))(?:"
    r"<(?:\w+:)?(?:tool_call|function_call)s?>\s*(?:[{<\[]|[\w.-]+\s*<arg_key>)"
    r"|<function=|\[TOOL_CALLS\]|<\|python_tag\|>|<\|channel\|>commentary to="
    r"|<[|\uff5c]+(?:DSML|tool[_\u2581]call))",
    re.MULTILINE,
)
_BARE_TOOL_CALL = re.compile(
    r'\s*\[?\s*\{\s*(?:"type":\s*"function",\s*)?"name":\s*"([^"]+)",\s*"(?:arguments|parameters)":'
)


def answer_in(response: ModelResponse) -> str:
    """The text that the model meant for its reader."""
    texts = [
        part
        for part in response.parts
        # The Responses API marks what a model says to itself between tool calls.
        if not (isinstance(part, TextPart) and _is_commentary(part))
    ]
    text = ModelResponse(texts).text or ""
    masked = _masked(text)
    start = _after_leading_blocks(text, masked)
    if not start:
        start = _after_lone_closer(text, masked, response.thinking)
    if start and (blank := _BLANK.match(text, start)):
        start = blank.end()
    return _without_blocks(text[start:], masked[start:]).lstrip("\n")


def holds_tool_call(answer: str, tools: Collection[str]) -> bool:
    """The model tried to call a tool, and its server passed the attempt on as text."""
    bare = _BARE_TOOL_CALL.match(answer)
    return bool((bare and bare[1] in tools) or _TOOL_CALL.search(_masked(answer)))


def _is_commentary(part: TextPart) -> bool:
    return (part.provider_details or {}).get("phase") == "commentary"


def _masked(text: str) -> str:
    """The text at the same length, with its code blanked out."""
    return _CODE.sub(lambda code: "`" * len(code[0]), text)


def _after_leading_blocks(text: str, masked: str) -> int:
    if channels := _BARE_CHANNELS.match(text):
        return channels.end()
    start = 0
    while opener := _OPENER.match(text, start):
        closer = _LEADING[opener[1]]
        # A stray backtick in the reasoning can make its end look like code.
        end = masked.find(closer, opener.end())
        if end < 0 and (end := text.find(closer, opener.end())) < 0:
            return len(text)
        start = end + len(closer)
    return start


def _after_lone_closer(text: str, masked: str, thinking: str | None) -> int:
    """Many chat templates write the opening tag themselves, so the reply has only the other.

    `thinking` is the reasoning that the server gave apart. The text can then only repeat it.
    """
    opener_named = False
    for tag in _TAG.finditer(masked):
        before = masked[max(tag.start() - 10, 0) : tag.start()]
        after = masked[tag.end() : tag.end() + 2]
        if tag[0] in _THINK:
            if not (_is_talked_about(before, after) and after[:1] != "\n"):
                return 0  # the next closer is this one's
            opener_named = True
        elif thinking:
            return tag.end() if text[: tag.start()].strip() in ("", thinking.strip()) else 0
        elif opener_named:
            if before.endswith("\n") and after.startswith("\n"):
                return tag.end()
        elif not _is_talked_about(before, after):
            return tag.end()
    return 0


def _is_talked_about(before: str, after: str) -> bool:
    """Whether a tag between these texts is in quotes, or is a word of a sentence."""
    if before[-1:] + after[:1] in _WRAPPERS or _MID_SENTENCE.search(before):
        return True
    if before.endswith((' "', " '", "(", '("', "('")):  # it starts a longer quotation
        return True
    return before[-1:] in ("", " ") and bool(_SENTENCE_GOES_ON.match(after))


def _without_blocks(text: str, masked: str) -> str:
    """Drops each <think> block that starts a line."""
    kept, start = [], 0
    for opener in re.finditer(r"^<think>", masked, re.MULTILINE):
        if opener.start() < start:
            continue
        if (end := masked.find("</think>", opener.end())) < 0:
            break
        kept.append(text[start : opener.start()])
        start = end + len("</think>")
        start += text.startswith("\n", start)
    return "".join(kept) + text[start:]
