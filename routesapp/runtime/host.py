"""What the runtime needs from the world around it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from routesapp.runtime.budget import Budget
from routesapp.runtime.values import Answer, NewApproval, Result

if TYPE_CHECKING:
    from routesapp.runtime.turn import Turn


@dataclass(frozen=True, slots=True)
class Profile:
    budget: Budget
    is_recipe: bool = False


class Host(Protocol):
    """Each `key` names one effect of this execution, and is the same after a crash."""

    def profile(self, agent: str) -> Profile | None:
        """None for an unknown agent."""

    async def take_turn(self, turn: "Turn") -> Result:
        """Runs on every replay, so whatever it learns from outside goes through `turn.effect`."""

    async def ask(self, key: str, question: NewApproval) -> Answer: ...

    async def emit(self, key: str, topic: str, payload: Any, subject: str | None) -> str:
        """Gives the event's id."""

    async def send(self, key: str, source: str, to: str, text: str) -> str | None:
        """Gives the reason why it cannot be sent, if there is one."""
