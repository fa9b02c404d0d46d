"""What a source kind implements.

A kind verifies a request and turns it into an event, and may post a message. Storing, order,
retries and the record of deliveries are outside it.
"""

import hmac
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from routesapp.agents.protocol import Transient
from routesapp.bus.lean import Refusal
from routesapp.bus.publish import NewEvent
from routesapp.models import Reply, moments

TOLERANCE = 300  # seconds that a signed timestamp may be off
# GitHub works on a request for up to 10 s, so a post that was cut short may land for that long.
LANDING = 10.0


class Posted(NamedTuple):
    """A request to /hooks/<name>."""

    headers: Mapping[str, str]  # by lower-case name
    body: bytes


class Ignored(NamedTuple):
    """A genuine request that is no event."""

    why: str
    answer: Mapping[str, Any] | None = None  # if the provider expects one


class RateLimited(Transient):
    """The provider wants no request at all from this source for a while."""


class Courier(Protocol):
    """Posts one source's messages, one at a time. Its methods raise AgentError."""

    def lane(self, to: str) -> str:
        """Messages in one lane share the provider's allowance of one a second."""

    async def find(self, reply: Reply) -> str | None:
        """Where an earlier attempt landed, if it did."""

    async def post(self, reply: Reply) -> str:
        """Post the message, and give a link to it."""


@dataclass(frozen=True)
class Kind:
    """Each function is first given the source's spec."""

    # Then its address. Gives what a person does to set it up, as plain text.
    steps: Callable[[Any, str], list[str]]
    # Then its secret and a request; may raise Refusal. The event's `source`, and the scope of
    # its `dedup_key`, are filled in afterwards.
    receive: Callable[[Any, str, Posted], NewEvent | Ignored] | None = None
    accepted: int = 202  # the status that acknowledges an event
    # Then an aiohttp session.
    courier: Callable[[Any, Any], Courier] | None = None


def same(given: str, expected: str) -> bool:
    """Compare a credential in constant time, whatever characters it holds."""
    return hmac.compare_digest(ascii(given), ascii(expected))


def fresh(timestamp: str) -> int:
    """A signed timestamp as a number, unless it is so far off that this may be a replay."""
    if not (timestamp.isascii() and timestamp.isdigit() and len(timestamp) < 15):
        raise Refusal(401, "The signature's timestamp is missing, or is not in whole seconds.")
    if (off := abs(moments.now() - int(timestamp))) > TOLERANCE:
        why = f"The signature's timestamp is {off:.0f} s off this server's clock"
        raise Refusal(401, f"{why}, and {TOLERANCE} s are allowed.")
    return int(timestamp)
