"""How a model's reply ended, from whichever word its provider has for that."""

import re
from typing import Literal

from pydantic_ai.messages import ModelResponse

Ending = Literal["whole", "maxOutputTokens", "contextWindow", "blocked", "broken"]

# Each provider has words of its own, so these are stems. The first that matches decides.
_STEMS: dict[Ending, str] = {
    "contextWindow": r"context|model_length",
    "blocked": r"filter|safety|sensitive|guardrail|block|prohibit|recitation|refus|spii|toxic"
    r"|moderat|censor|policy|violation",
    "maxOutputTokens": r"length|max_?\w*tokens|token_limit|truncat|^limit$",
    "broken": r"error|abort|cancel|fail|insufficient|malformed|unexpected|time_?out|timed_out"
    r"|time_limit|deadline|interrupt|overload|repetition|incomplete|in_progress|queued|pause"
    r"|max_messages|^other$|^language$",
}
# "unknown" and its kin say no more than a blank does.
_WHOLE = re.compile(
    r"(?<![a-z])(stop|end|eo[stg]|complete|finish|done|normal|natural|success|ok|tool|function"
    r"|null|none|unknown|unspecified)|^\s*$"
)


def bad_news(word: str) -> Ending | None:
    """What went wrong, if the word is known to say that something did."""
    return next((end for end, stems in _STEMS.items() if re.search(stems, word.lower())), None)


def named(word: str) -> Ending:
    """A word that is not known counts as broken: half an answer must never pass for a whole one."""
    return bad_news(word) or ("whole" if _WHOLE.search(word.lower()) else "broken")


def word_for(response: ModelResponse) -> str:
    """The provider's own word for why it stopped, or else the library's."""
    own = str((response.provider_details or {}).get("finish_reason") or "")
    return own if named(own) != "whole" else response.finish_reason or own


def of(response: ModelResponse) -> Ending:
    # A provider may block with a word that sounds like an error, and the library knows those.
    return "blocked" if response.finish_reason == "content_filter" else named(word_for(response))
