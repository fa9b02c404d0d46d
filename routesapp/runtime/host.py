"""What the runtime needs from the world around it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from routesapp.runtime.budget import Budget
from routesapp.runtime.events import Span, Wanted
from routesapp.runtime.values import Answer, Event, NewApproval, Result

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

    async def wait_for(self, key: str, wanted: Wanted, timeout: float | None) -> Event | None:
        """The earliest such event that the execution has not been given, or None on a timeout."""

    async def events(self, wanted: Wanted, span: Span, limit: int) -> list[Event]:
        """Stored events, oldest first. Raises VerbError if there are too many."""

    async def emit(self, key: str, topic: str, payload: Any, subject: str | None) -> str:
        """Gives the event's id."""

    async def send(self, key: str, source: str, to: str, text: str) -> str | None:
        """Gives the reason why it cannot be sent, if there is one."""
