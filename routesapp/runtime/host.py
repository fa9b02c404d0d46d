"""What the runtime needs from the world around it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from routesapp.runtime.api_calls import ApiCall
from routesapp.runtime.budget import Budget
from routesapp.runtime.events import Span, Wanted
from routesapp.runtime.spent import Spent
from routesapp.runtime.values import Answer, Event, NewApproval, Result

if TYPE_CHECKING:
    from routesapp.runtime.turn import Turn


@dataclass(frozen=True, slots=True)
class Profile:
    budget: Budget
    is_recipe: bool = False


class Place(NamedTuple):
    """One turn's place in the line for an agent's conversation on a subject."""

    key: str
    agent: str
    subject: str


class Host(Protocol):
    """Each `key` names one effect of this execution, and is the same after a crash."""

    def profile(self, agent: str) -> Profile | None:
        """The agent's budget and whether it is a recipe, or None if there is no such agent."""

    async def take_turn(self, turn: "Turn") -> Result:
        """Runs on every replay, so whatever it learns from outside goes through `turn.effect`."""

    def charge(self, agent: str, spent: Spent) -> None:
        """Count what a recipe says that it has just spent. A replay does not say it again."""

    async def ask(self, key: str, question: NewApproval) -> Answer: ...

    async def wait_for(self, key: str, wanted: Wanted, timeout: float | None) -> Event | None:
        """The earliest such event that the execution has not been given, or None on a timeout."""

    async def read_events(self, wanted: Wanted, span: Span, limit: int) -> list[Event]:
        """Stored events, oldest first. Raises VerbError if there are too many."""

    async def emit(self, key: str, topic: str, payload: Any, subject: str | None) -> str | None:
        """Gives the event's id, or None if a cycle of such events has used up `maxEmits`."""

    async def send(self, key: str, source: str, to: str, text: str) -> str:
        """Gives the address of the message's thread. Raises VerbError for an unknown source."""

    async def call_api(self, turn: "Turn", key: str, call: ApiCall) -> Any:
        """Raises StepError for a refusal, and VerbError for an unknown source."""

    def step_function(self, name: str, function: Callable[[], Any]) -> Callable[[], Any]:
        """What to run for this step: the recipe's function, unless a Rehearsal stands in for it."""

    async def join_conversation(self, key: str, place: Place) -> Any:
        """Wait until it is this place's turn, and give the agent's memory."""

    async def leave_conversation(self, place: Place, memory: Any) -> None:
        """Keep the memory, unless it is None. A place that has been left changes nothing."""
