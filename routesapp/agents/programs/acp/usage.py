"""Counts the tokens that an ACP agent reports for one prompt, in either of two ways."""

from typing import Any

from acp import schema

from routesapp.agents.protocol import Attempt
from routesapp.runtime.spent import Spent

_MOST = 10**12


class Meter:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._counted = 0

    def hear(self, update: Any) -> str | None:
        """Qwen Code reports each model request in an update. Gives a limit that is reached."""
        match getattr(update, "field_meta", None):
            case {"usage": {"totalTokens": int(tokens)}} if 0 < tokens < _MOST:
                self._counted += tokens
                return self._attempt.spend(Spent(tokens))
        return None

    def finish(self, response: schema.PromptResponse) -> None:
        """The protocol's own place is the response. What the updates gave is part of that."""
        if response.usage and self._counted < response.usage.total_tokens < _MOST:
            self._attempt.spend(Spent(response.usage.total_tokens - self._counted))
