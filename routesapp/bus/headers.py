"""An event without its payload, which may be megabytes."""

import json
from typing import NamedTuple

from routesapp.bus import sql
from routesapp.runtime.content import content_of


class EventHeader(NamedTuple):
    """What routing and the guards need of an event. The fields are columns of its table."""

    id: str
    topic: str
    correlation_id: str
    subject: str | None
    actor: str | None
    received_at: float
    parent_id: str | None
    hop: int
    quiet: bool
    source: str | None
    reply_to: str | None
    own: bool
    refusal: str | None
    publisher: str | None
    footprint: int | None

    @property
    def sender(self) -> str:
        """Who is known to have sent it. Only a verified source vouches for an `actor`."""
        if self.source:
            return self.actor or f"source:{self.source}"
        return self.publisher or "a message"

    def content(self) -> str | None:
        """The payload's `content`. It is read only on demand, as a payload may be megabytes."""
        [(text,)] = sql.query("SELECT payload_json FROM routesapp_event WHERE id = %s", [self.id])
        return content_of(json.loads(text))
