"""Bounds a recipe that emits the very topic which led to it, or that its own emits led to.

Each such event starts an execution with a budget of its own, and all that one execution emits
counts once towards the loop limit. So an endless loop of emits would multiply at every hop.
"""

from routesapp.bus import sql
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Event, Execution

LEAST = 10_000  # events that any cycle may have, however low `maxEmits` is

# Each event that led to this one, with the agent and skill that published it.
_UPSTREAM = """
    WITH RECURSIVE upstream(topic, parent_id) AS (
        SELECT topic, parent_id FROM routesapp_event WHERE id = %s
        UNION
        SELECT e.topic, e.parent_id FROM upstream
        JOIN routesapp_execution x ON x.id = upstream.parent_id
        JOIN routesapp_event e ON e.id = x.event_id)
    SELECT upstream.topic, x.agent, x.skill FROM upstream
    LEFT JOIN routesapp_execution x ON x.id = upstream.parent_id
"""


def is_exhausted(emitter: AdmittedExecution, topic: str, max_emits: int | None) -> bool:
    """Whether the topic or the emitter has come round, and its chain may have no more of that."""
    upstream = sql.query(_UPSTREAM, [emitter.event_id])
    same_topic = topic in {earlier for earlier, _, _ in upstream}
    same_emitter = (emitter.agent, emitter.skill) in {
        (agent, skill) for _, agent, skill in upstream
    }
    if not (same_topic or same_emitter):
        return False
    most = max(LEAST, max_emits or 0)
    chain = Event.objects.filter(correlation_id=emitter.correlation_id, origin_id=emitter.origin_id)
    if same_topic and chain.filter(topic=topic).count() >= most:
        return True
    alike = Execution.objects.filter(
        correlation_id=emitter.correlation_id, agent=emitter.agent, skill=emitter.skill
    )
    return (
        same_emitter and chain.filter(parent_id__in=alike.values("id"), own=False).count() >= most
    )
