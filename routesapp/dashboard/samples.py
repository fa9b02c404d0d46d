"""The events that a route's Test tab offers. A payload is JSON text, to keep its long integers."""

import json
from typing import Any

from routesapp import topics
from routesapp.config.routes import RouteSpec, Sample
from routesapp.config.snapshot import Snapshot
from routesapp.models import Event
from routesapp.models.moments import iso

RECENT_EVENTS = 5000  # that are looked through for a real one
LONGEST_PAYLOAD = 100_000  # characters; the tab keeps what is typed, and a browser has little room
TEST_ID = "canvas-test-"  # how the id of an event that the tab has sent begins


def sample(route: RouteSpec, snapshot: Snapshot) -> dict[str, Any]:
    """The route's own sample. What that leaves out follows from its pattern and its schedule."""
    given = route.sample or Sample()
    words = ("test" if word in ("*", "#") else word for word in route.when.topic.split("."))
    topic = given.topic or ".".join(words)
    scheduled = {
        topics.build("cron", name): getattr(source, "payload", None)
        for name, source in snapshot.sources.items()
    }
    choices = (given.payload, scheduled.get(topic), {"content": "A test from the canvas."})
    payload = next(choice for choice in choices if choice is not None)
    return {"topic": topic, "subject": given.subject, "payload": _text(payload)}


def latest(route: RouteSpec) -> dict[str, Any] | None:
    """The newest event that the route's pattern matches, leaving out the tab's own tests."""
    pattern = topics.Trie([(route.when.topic, True)])
    recent = Event.objects.order_by("-seq").values_list("id", "topic")[:RECENT_EVENTS]
    real = (id_ for id_, topic in recent if pattern.match(topic) and not id_.startswith(TEST_ID))
    event = Event.objects.filter(id=next(real, None)).first()
    if event is None or len(event.payload_json) > LONGEST_PAYLOAD:
        return None
    shown = {"topic": event.topic, "subject": event.subject, "payload": _text(event.payload)}
    return shown | {"timestamp": iso(event.received_at)}


def _text(payload: Any) -> str:
    return json.dumps(payload, indent=2, ensure_ascii=False)
