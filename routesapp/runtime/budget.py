"""What a handle may use, and what it has used."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from routesapp.runtime.spent import NOTHING, PLACES, Spent
from routesapp.runtime.values import VerbError

# Each limit, under the name that files and results give it.
LIMITS = {
    "max_turns": "maxTurns",
    "max_tokens": "maxTokens",
    "max_cost": "maxCost",
    "max_tool_calls": "maxToolCalls",
    "max_wall_ms": "maxWallMs",
    "max_children": "maxChildren",
    "max_concurrent": "maxConcurrent",
    "max_depth": "maxDepth",
    "max_emits": "maxEmits",
    "max_steps": "maxSteps",
}
_COUNTED = [name for name in LIMITS if name != "max_cost"]

# What is counted one at a time, and the limit on each. Waits are counted apart from steps.
Unit = Literal["tool_calls", "emits", "steps", "waits"]
LIMIT_ON = {
    "tool_calls": "max_tool_calls",
    "emits": "max_emits",
    "steps": "max_steps",
    "waits": "max_steps",
}


@dataclass(slots=True)
class Usage:
    """A handle's use, with that of everything below it."""

    turns: int = 0
    tokens: int = 0
    tool_calls: int = 0
    children: int = 0
    emits: int = 0
    steps: int = 0
    waits: int = 0
    spent: Spent = NOTHING  # `tokens` in its parts, with their cost

    @property
    def cost(self) -> float | None:
        """US dollars, for the part that has a known price. None if no part has."""
        return self.spent.cost

    def add(self, spent: Spent) -> None:
        self.spent += spent
        self.tokens = self.spent.total_tokens


@dataclass(frozen=True, slots=True, kw_only=True)
class Budget:
    """Limits on a handle and everything below it. None is no limit."""

    max_turns: int | None = None
    max_tokens: int | None = None
    max_cost: float | None = None  # US dollars
    max_tool_calls: int | None = None
    max_wall_ms: int | None = None
    max_children: int | None = None
    max_concurrent: int | None = None
    max_depth: int | None = None
    max_emits: int | None = None
    max_steps: int | None = None

    def __post_init__(self) -> None:
        cost = self.max_cost
        if cost is not None and not (type(cost) in (int, float) and 0 <= cost < math.inf):
            raise VerbError(f"max_cost is a number of US dollars from 0 up, not {cost!r}")
        for name in _COUNTED:
            value = getattr(self, name)
            least = 1 if name == "max_concurrent" else 0
            if value is not None and (type(value) is not int or value < least):
                raise VerbError(f"{name} is a whole number from {least} up, not {value!r}")

    def within(self, other: "Budget") -> "Budget":
        """The lesser of each limit."""
        if other is UNLIMITED or self is UNLIMITED:
            return self if other is UNLIMITED else other
        return Budget(**{n: _lesser(getattr(self, n), getattr(other, n)) for n in LIMITS})

    def left_for_a_child(self, used: Usage) -> "Budget":
        return Budget(
            max_turns=_minus(self.max_turns, used.turns),
            max_tokens=_minus(self.max_tokens, used.tokens),
            max_cost=_minus(self.max_cost, used.cost or 0.0),
            max_tool_calls=_minus(self.max_tool_calls, used.tool_calls),
            max_concurrent=self.max_concurrent,
        )

    def spent_by(self, used: Usage, *, tools: bool) -> str | None:
        """The name of a limit that leaves no room for another turn."""
        if self.max_turns is not None and used.turns >= self.max_turns:
            return "maxTurns"
        if self.max_tokens is not None and used.tokens >= self.max_tokens:
            return "maxTokens"
        if self.max_cost is not None and (used.cost or 0) >= self.max_cost:
            return "maxCost"
        if tools and self.max_tool_calls and used.tool_calls >= self.max_tool_calls:
            return "maxToolCalls"
        return None

    def named(self) -> dict[str, float]:
        limits = {shown: getattr(self, name) for name, shown in LIMITS.items()}
        return {shown: value for shown, value in limits.items() if value is not None}


UNLIMITED = Budget()
# What a recipe has unless its file says otherwise: ample for real work, and an end for a loop.
RECIPE_DEFAULTS = {"max_turns": 1000, "max_depth": 16, "max_emits": 10_000, "max_steps": 100_000}


def _lesser(one: Any, other: Any) -> Any:
    return other if one is None else one if other is None else min(one, other)


def _minus(limit: Any, used: float) -> Any:
    return None if limit is None else max(0, round(limit - used, PLACES))
