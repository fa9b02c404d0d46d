"""The tokens and the money that one call used, or that many did."""

from dataclasses import astuple, dataclass
from typing import Any

PLACES = 10  # of a dollar. Sums are rounded to these, so that 0.1 + 0.2 reaches a limit of 0.3.
MOST_TOKENS = 10**12
MOST_DOLLARS = 10**6  # for one call


@dataclass(frozen=True, slots=True)
class Spent:
    """Adding two keeps the cost that is known, and counts the tokens that it leaves out."""

    total_tokens: int = 0  # may be more than input and output, if an agent gave only a total
    input_tokens: int = 0  # with the cached ones
    output_tokens: int = 0  # with a model's reasoning
    cached_tokens: int = 0  # the input that was read from a provider's cache
    priced_tokens: int = 0  # those of the total that `cost` covers
    cost: float | None = None  # US dollars; None if no part has a known price

    def __add__(self, other: "Spent") -> "Spent":
        if self is NOTHING or other is NOTHING:
            return other if self is NOTHING else self
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Spent(
            self.total_tokens + other.total_tokens,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cached_tokens + other.cached_tokens,
            self.priced_tokens + other.priced_tokens,
            round(sum(costs), PLACES) if costs else None,
        )

    def beyond(self, earlier: "Spent") -> "Spent":
        """What a running total has grown by since it was `earlier`."""
        counts = zip(astuple(self)[:-1], astuple(earlier)[:-1], strict=True)
        total, given, made, cached, _ = (max(0, now - then) for now, then in counts)
        grown = Spent(total, given, made, cached)
        return (
            grown if self.cost is None else grown.costing(max(0, self.cost - (earlier.cost or 0)))
        )

    def __bool__(self) -> bool:
        return bool(self.total_tokens) or self.cost is not None

    @property
    def unpriced_tokens(self) -> int:
        return self.total_tokens - self.priced_tokens

    def costing(self, dollars: float) -> "Spent":
        """The same tokens with this cost, so that none of them counts as unpriced."""
        counts = self.total_tokens, self.input_tokens, self.output_tokens, self.cached_tokens
        return Spent(*counts, self.total_tokens, round(float(dollars), PLACES))

    def shown(self) -> dict[str, Any]:
        """As the API's `usage` has it. A cost of 0 beside unpriced tokens would read as free."""
        known = self.cost is not None and (self.cost or not self.unpriced_tokens)
        return {
            "totalTokens": self.total_tokens,
            "inputTokens": self.input_tokens,
            "outputTokens": self.output_tokens,
            "cachedTokens": self.cached_tokens,
            "cost": round(self.cost or 0.0, PLACES) if known else None,
            "unpricedTokens": self.unpriced_tokens,
        }

    def dump(self) -> dict[str, Any]:
        """The keys that carry it in a call's answer, and so in the journal."""
        parts = [self.input_tokens, self.output_tokens, self.cached_tokens, self.priced_tokens]
        detail = {"spent": [*parts, self.cost]} if any(parts) or self.cost is not None else {}
        return {"tokens": self.total_tokens, **detail}

    @staticmethod
    def load(said: dict[str, Any]) -> "Spent":
        """Reads what `dump` wrote. A format 1 journal has only "tokens", at an unknown cost."""
        if "spent" in said:
            return Spent(said["tokens"], *said["spent"])
        return Spent(said["tokens"]) if said.get("tokens") else NOTHING

    @staticmethod
    def reported(usage: object) -> "Spent":
        """Reads the `usage` of an agent's answer. A field that is no plausible number is absent."""
        if not isinstance(usage, dict):
            return NOTHING
        total, given, made, cached = (
            int(_number(usage.get(f"{part}Tokens"), MOST_TOKENS) or 0)
            for part in ("total", "input", "output", "cached")
        )
        spent = Spent(max(total, given + made), given, made, min(cached, given))
        cost = _number(usage.get("cost"), MOST_DOLLARS)
        return spent if cost is None else spent.costing(cost)


NOTHING = Spent()  # nothing was reported
FREE = Spent(cost=0.0)  # known to have cost nothing, as a call that a retry kept


def dollars(amount: float) -> str:
    """Cents from a dollar up, and below that up to six places: $12.50, $0.50, $0.004215."""
    if 0 < amount < 0.000001:
        return "<$0.000001"
    exact = f"{amount:,.2f}" if amount >= 1 else f"{amount:.6f}".rstrip("0").ljust(4, "0")
    return f"${exact}"


def cost_in_words(usage: dict[str, Any]) -> str:
    """The cost in what `Spent.shown` gave, saying so if part of it is unknown."""
    if usage["cost"] is None:
        return "unknown"
    unknown = f" + {usage['unpricedTokens']:,} unpriced tokens" if usage["unpricedTokens"] else ""
    return dollars(usage["cost"]) + unknown


def tokens_in_words(usage: dict[str, Any]) -> str:
    """The total in what `Spent.shown` gave, with its parts if they are known."""
    given, made, cached = usage["inputTokens"], usage["outputTokens"], usage["cachedTokens"]
    of_them = f", {cached:,} of them cached" if cached else ""
    parts = f" ({given:,} in{of_them}; {made:,} out)" if given or made else ""
    return f"{usage['totalTokens']:,}{parts}"


def _number(value: object, below: int) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < below:
        return value
    return None
