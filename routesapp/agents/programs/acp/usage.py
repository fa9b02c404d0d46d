"""Counts the tokens and the cost that an ACP agent reports for one prompt."""

from pathlib import Path
from typing import Any

from acp import schema

from routesapp.agents.protocol import Attempt
from routesapp.runtime.spent import MOST_DOLLARS, NOTHING, Spent


class Meter:
    def __init__(self, attempt: Attempt, session_cost: Path | None) -> None:
        """An agent reports the cost of its whole session, and `session_cost` keeps the last figure.

        It is None where the agent's file gives a `price`, which then prices the tokens.
        """
        self._attempt, self._session_cost = attempt, session_cost
        self._tokens = NOTHING
        self._has_cost = False

    def hear(self, update: Any) -> str | None:
        """Count what an update reports, and name a budget that this exceeds."""
        match update:
            case schema.UsageUpdate(cost=schema.Cost(currency="USD", amount=dollars)):
                return self._count_cost(dollars)
            case schema.AgentMessageChunk(field_meta={"usage": dict(usage)}):
                return self._count_tokens(_tokens_in(usage))  # Qwen Code's, for one model request
        return None

    def finish(self, response: schema.PromptResponse | None) -> None:
        """The protocol's own place for tokens is the response. Those of the updates are in it."""
        if response and response.usage:
            whole = _tokens_in(response.usage.model_dump(by_alias=True))
            self._count_tokens(whole.beyond(self._tokens))
        if self._has_cost:
            self._attempt.spend(Spent(priced_tokens=self._tokens.total_tokens, cost=0.0))

    def _count_tokens(self, tokens: Spent) -> str | None:
        self._tokens += tokens
        return self._attempt.spend(tokens)

    def _count_cost(self, dollars: float) -> str | None:
        if self._session_cost is None or not 0 < dollars < MOST_DOLLARS:
            return None
        before = float(self._session_cost.read_text() or 0)
        self._session_cost.write_text(str(dollars))
        self._has_cost = True
        # A figure below the last one comes from an agent that counts afresh in each process.
        return self._attempt.spend(Spent(cost=dollars - before if dollars >= before else dollars))


def _tokens_in(usage: dict[str, Any]) -> Spent:
    return Spent.reported({**usage, "cachedTokens": usage.get("cachedReadTokens"), "cost": None})
