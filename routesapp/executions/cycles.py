"""Bounds a recipe that emits the very topic which led to it.

Each such event starts an execution with a budget of its own, and all that one execution emits
counts once towards the loop limit. So an endless loop of emits would multiply at every hop.
"""

from routesapp.bus import sql
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Event

LEAST = 10_000  # events of one topic that any cycle may have, however low `maxEmits` is

_TOPIC_IS_UPSTREAM = """
    WITH RECURSIVE upstream(topic, parent_id) AS (
        SELECT topic, parent_id FROM routesapp_event WHERE id = %(event)s
        UNION
        SELECT e.topic, e.parent_id FROM upstream
        JOIN routesapp_execution x ON x.id = upstream.parent_id
        JOIN routesapp_event e ON e.id = x.event_id)
    SELECT 1 FROM upstream WHERE topic = %(topic)s
"""


def is_exhausted(emitter: AdmittedExecution, topic: str, max_emits: int | None) -> bool:
    """Whether this topic led to the emitter, and its chain may have no more events of it."""
    if not sql.query(_TOPIC_IS_UPSTREAM, {"event": emitter.event_id, "topic": topic}):
        return False
    chain = Event.objects.filter(correlation_id=emitter.correlation_id, origin_id=emitter.origin_id)
    return chain.filter(topic=topic).count() >= max(LEAST, max_emits or 0)
