"""What an agent kind implements, and what the dispatcher hands it.

A kind says how to talk to its agents. Timeouts, retries, slots, approvals and the journal are
the dispatcher's, and reach the kind through `Call`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from routesapp.config.agents import Skill
from routesapp.runtime import Answer, Request, Result
from routesapp.runtime.spent import NOTHING, Spent
from routesapp.runtime.turn import Turn

MAX_ANSWER_BYTES = 5_000_000
LEAST_PAUSE = 60.0  # seconds, after a rate limit that does not say how long it lasts


class AgentError(Exception):
    """A call failed, and trying again would not help. The message is shown to operators."""

    status: Literal["error", "timeout"] = "error"
    refusal: str | None = None  # set by the dispatcher, if one of its guards refused the call
    http_status: int | None = None  # of the answer that this error stands for
    http_body = ""  # the start of that answer, to tell causes apart; it may quote a credential
    spent: Spent = NOTHING  # what the failed try was billed, if its agent said


class Transient(AgentError):
    """The agent was reached, and may answer another time: a reset, 408, 429 or 5xx."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Declined(Transient):
    """The request was not carried out, so another try is safe whatever it asks for."""


class RateLimited(Declined):
    """A source has made too many requests to its provider."""

    @property
    def pause(self) -> float:
        return LEAST_PAUSE if self.retry_after is None else self.retry_after


class Failed(AgentError):
    """The call came to a known end, so the message needs no warning about an unknown effect."""


class Unreachable(AgentError):
    """No connection was made, so nothing was sent. The work waits, and spends no retry."""


@dataclass(frozen=True, slots=True)
class Findings:
    """What a probe that passed has learned. Each entry is a whole sentence, shown to operators."""

    checked: Sequence[str]  # what it saw to be right: "The server lists the model qwen3."
    unchecked: Sequence[str] = ()  # what only real work will show: "The key was not checked: …"
    advice: Sequence[str] = ()  # what the agent's file should probably say
    skills: Sequence[Skill] | None = None  # those that the agent announces, if its kind has a card


class Attempt(Protocol):
    """One try at an outbound call, and what the kind may do while it is in flight."""

    key: str  # the idempotency key: the same on every try of this call
    saved: Any  # what an earlier try of this call saved, before a failure or a crash; else None
    # Durably names remote work that is now under way. If the turn then ends in any way other than
    # by returning a `done` Result, the value is handed to Agent.abandon.
    save: Callable[[Any], Awaitable[None]]

    async def ask(self, prompt: str, input: str) -> Answer:
        """Have a person approve a tool, one at a time. The call keeps its slot; its timeout stops.

        The answer is not replayed, so this is only for a call that is never sent twice.
        """

    def report(self, name: str, text: str) -> None:
        """Show a step in the trace at once. A later report with the same name replaces it."""

    def spend(self, spent: Spent) -> str | None:
        """Count this at once, even if the call then fails. Names a budget that it exceeds."""

    def use_tool(self) -> str | None:
        """Count a tool call, or name the budget that has no room for it."""


class Call(Protocol):
    """One turn of an agent.

    `Agent.run` starts from the top again on every replay, on any event loop. So it does no I/O of
    its own: all of that goes in the functions that it gives to `outbound`.
    """

    request: Request  # its `content` is this turn's prompt
    skill: Skill
    # suspend(prompt) for `pending`; ask(Question) for an approval; again() before each call after
    # the first; use_tool(); runtime, to delegate; handle.partial, the text to keep at a limit; and
    # handle.memory, JSON data that lasts across turns and, with `conversation`, across executions.
    turn: Turn

    @property
    def work_key(self) -> str:
        """Names what was asked for: the same for an execution and its retries, and for no other."""

    @property
    def folders(self) -> Path:
        """Where this node keeps the folders that programs run in."""

    async def outbound(
        self,
        name: str,
        asked: Any,
        perform: Callable[[Attempt], Awaitable[dict[str, Any]]],
        *,
        effect: Literal["none", "skill", "destructive"] = "skill",
        about: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        """Make one journalled call on the server's main loop, with slot, timeout and retries.

        `perform` gives JSON data, with the keys of `Spent.dump` for the budgets and quotas, or
        raises an AgentError, which this raises once no retry is left. `asked` must be the
        same on replay. A call is never sent twice if its `effect` is "destructive", or is "skill"
        and the skill is destructive, except to re-attach to what it saved. Data with "keep": False
        is a dead end, which a retry of the execution asks for again instead of reusing. `about` is
        stored beside the answer, for the transcript.
        """


class Agent(Protocol):
    """Made from its spec and the workspace's folder, with no I/O, and kept until the spec changes.

    All but `run` are called on the server's main loop.
    """

    async def run(self, call: Call) -> Result:
        """Take one turn. May raise AgentError."""

    async def probe(self, *, thorough: bool) -> Findings:
        """Reach the agent without giving it work, and say what that showed.

        Raises Unreachable if no connection can be made, and another AgentError if work would
        fail. `agents test` is `thorough`. The routine probes, which see an agent return or read
        its card, are not, and may leave out every other check.
        """

    async def abandon(self, saved: Any) -> None:
        """Cancel remote work that nothing waits for any more."""

    async def close(self) -> None:
        """Release connections and processes. No call is in flight."""


class OpensWithRequest(Protocol):
    """An agent whose turn opens with one call that needs nothing but the request and a key."""

    async def open(self, request: Request, key: str) -> dict[str, Any]:
        """Make the call that `run` makes first, and give what that call's `perform` would."""


def in_words(answer: Answer) -> str:
    """A person's answer, for an agent that reads only text."""
    if answer.expired:
        return "Nobody answered in time."
    return (answer.text or "Yes.") if answer.approved else f"No. {answer.text}".strip()
