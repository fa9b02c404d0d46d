"""What is stored for tracing. With tracing off, these functions do nothing.

`routesapp.tracing` builds spans from the stored rows, so all that a transaction adds is a row's id.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from routesapp.agents import propagation
from routesapp.bus import sql
from routesapp.models import moments

LONGEST_HEADER = 512  # characters, which is what W3C Trace Context asks to be passed on


def add(kind: Literal["event", "execution", "reply"], ids: Iterable[str]) -> None:
    """Queue routed events, finished executions or replies, in the caller's transaction."""
    if propagation.is_on():
        now = moments.now()
        sql.query_rows(
            "INSERT INTO routesapp_unexported (kind, row_id, queued_at) VALUES {}"
            " ON CONFLICT DO NOTHING",
            [(kind, id_, now) for id_ in ids],
        )


def trace_json(headers: Mapping[str, Any], cloud_event_json: str | None = None) -> str | None:
    """The trace that a request continues: by its headers, or else by its CloudEvent's fields."""
    if not propagation.is_on():
        return None
    if "traceparent" not in headers:
        headers = json.loads(cloud_event_json or "{}")
    given = {
        name: value
        for name in ("traceparent", "tracestate")
        if isinstance(value := headers.get(name), str) and len(value) <= LONGEST_HEADER
    }
    return json.dumps(given) if "traceparent" in given else None
