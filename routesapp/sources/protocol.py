"""What a source kind implements.

A kind verifies a request and turns it into an event, and may post a message. Storing, order,
retries and the record of deliveries are outside it.
"""

import hmac
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from routesapp.bus.lean import Refusal
from routesapp.bus.publish import NewEvent
from routesapp.models import Delivery, Reply, moments
from routesapp.sources.outbound import Api

TOLERANCE = 300  # seconds that a signed timestamp may be off


class Posted(NamedTuple):
    """A request to /hooks/<name>."""

    headers: Mapping[str, str]  # by lower-case name
    body: bytes
    compressed: bytes | None = None  # the body as it arrived, if that was gzipped


class NoEvent(NamedTuple):
    """A genuine request that is no event."""

    why: str
    answer: Mapping[str, Any] | None = None  # if the provider expects one
    outcome: Delivery.Outcome = Delivery.Outcome.IGNORED  # for the source's recent deliveries


Received = NewEvent | NoEvent | Awaitable[NewEvent | NoEvent]


class Landed(NamedTuple):
    """A message that has been posted."""

    url: str
    whole: bool = True  # False while its reply has more parts to post
    posted_as: str | None = None  # the provider's address of the message, if it can be edited


class Courier(Protocol):
    """Posts one source's messages, one at a time. Its methods raise AgentError."""

    api: Api

    def lane(self, to: str) -> str:
        """Which of the provider's allowances a message to this address counts against.

        It is the part of the address before its first "/", or "" if the source has only one.
        """

    async def find(self, reply: Reply) -> Landed | None:
        """Where an earlier attempt landed, if it did."""

    async def post(self, reply: Reply) -> Landed:
        """Post the reply, or its next part if it needs several messages."""


@dataclass(frozen=True)
class Kind:
    """The functions of one kind of source. Each takes the source's spec first."""

    # steps(spec, address): what a person does to set the source up, as plain text.
    steps: Callable[[Any, str], list[str]]
    # receive(spec, secret, request): verify a delivery and read it, or raise Refusal. It may run
    # in a thread, so where it must look something up, it gives an awaitable that does so. The
    # event's `source`, and the scope of its `dedup_key`, are filled in afterwards.
    receive: Callable[[Any, str, Posted], Received] | None = None
    # courier(spec): what posts its replies.
    courier: Callable[[Any], Courier] | None = None
    # manifest(address): text to paste at the provider, which makes an app for this source.
    manifest: Callable[[str], str] | None = None
    # times_after(spec, moment): the moments at which it publishes by itself.
    times_after: Callable[[Any, float], Iterator[float]] | None = None


def same(given: str, expected: str) -> bool:
    """Compare a credential in constant time, whatever characters it holds."""
    return hmac.compare_digest(ascii(given), ascii(expected))


def fresh(timestamp: str) -> int:
    """A signed timestamp as a number. Refuses one so far off that this may be a replay."""
    if not (timestamp.isascii() and timestamp.isdigit() and len(timestamp) < 15):
        raise Refusal(401, "The signature's timestamp is missing, or is not in whole seconds.")
    if (off := abs(moments.now() - int(timestamp))) > TOLERANCE:
        why = f"The signature's timestamp is {off:.0f} s off this server's clock"
        raise Refusal(401, f"{why}, and {TOLERANCE} s are allowed.")
    return int(timestamp)
