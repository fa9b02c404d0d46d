"""Separates a model's answer from the reasoning that a server has left in its text.

A tag counts only where a model's reasoning would put it. In code, in quotes or in the middle of a
sentence, it is something that the answer talks about, and stays.
"""

import re

from pydantic_ai.messages import ModelResponse, TextPart

_THINK = {"<think>": "</think>", "<seed:think>": "</seed:think>", "◁think▷": "◁/think▷"}
# These are reasoning only at the very start, as an answer may use some as ordinary XML.
_LEADING = _THINK | {
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<reasoning>": "</reasoning>",
    "[THINK]": "[/THINK]",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis": "<|channel|>final<|message|>",
}
_OPENER = re.compile(rf"\s*({'|'.join(map(re.escape, _LEADING))})")
_CLOSER = re.compile("|".join(map(re.escape, _THINK.values())))
_CODE = re.compile(r"^ {0,3}(```|~~~)[^`\n]*\n.*?^ {0,3}\1|`[^`\n]+`", re.DOTALL | re.MULTILINE)
_MID_SENTENCE = re.compile(r"([^\s.!?。] +|[\"'\u201c\u2018(])\Z")
_BLANK = re.compile(r"\s*\n| (?! )|")
_TOOL_CALL = re.compile(r"^(<tool_call>\s*[{<]|<function=|\[TOOL_CALLS\]|<\|python_tag\|>)", re.M)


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
        start = _after_lone_closer(masked, only_at_start=bool(response.thinking))
    if start and (blank := _BLANK.match(text, start)):
        start = blank.end()
    return _without_blocks(text[start:], masked[start:]).lstrip("\n")


def holds_tool_call(answer: str) -> bool:
    """The model tried to call a tool, and its server passed the attempt on as text."""
    return bool(_TOOL_CALL.search(_masked(answer)))


def _is_commentary(part: TextPart) -> bool:
    return (part.provider_details or {}).get("phase") == "commentary"


def _masked(text: str) -> str:
    """The text at the same length, with its code blanked out."""
    return _CODE.sub(lambda code: "`" * len(code[0]), text)


def _after_leading_blocks(text: str, masked: str) -> int:
    start = 0
    while opener := _OPENER.match(text, start):
        closer = _LEADING[opener[1]]
        # A stray backtick in the reasoning can make its end look like code.
        end = masked.find(closer, opener.end())
        if end < 0 and (end := text.find(closer, opener.end())) < 0:
            return len(text)
        start = end + len(closer)
    return start


def _after_lone_closer(masked: str, *, only_at_start: bool) -> int:
    """Many chat templates write the opening tag themselves, so the reply has only the other."""
    opener = min((at for tag in _THINK if (at := masked.find(tag)) >= 0), default=len(masked))
    for closer in _CLOSER.finditer(masked, 0, opener):
        if only_at_start and masked[: closer.start()].strip():
            break
        in_a_sentence = _MID_SENTENCE.search(masked, max(closer.start() - 10, 0), closer.start())
        if not in_a_sentence:
            return closer.end()
    return 0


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
