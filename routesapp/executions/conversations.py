"""What agents remember of each subject, and whose turn it is to add to that.

An agent's own executions go in order through admission. A recipe that continues the conversation
with `ctx.run` takes a place in a line, and admission starts no new execution while one is taken.
"""

import json
from typing import Any

from routesapp.bus import sql
from routesapp.models import ConversationPlace, Execution, moments
from routesapp.runtime.host import Place

# For admission, of the execution x. One that has started goes on, as the line waits for it.
NO_RECIPE_IN_LINE = (
    "(x.started_at IS NOT NULL OR NOT EXISTS (SELECT 1 FROM routesapp_conversationplace p"
    " WHERE p.agent = x.agent AND p.subject = x.subject))"
)


def recall(agent: str, subject: str) -> Any:
    select = "SELECT memory_json FROM routesapp_conversation WHERE agent = %s AND subject = %s"
    rows = sql.query(select, [agent, subject])
    return json.loads(rows[0][0]) if rows else None


def remember(agent: str, subject: str, memory: Any, now: float) -> None:
    _upsert(agent, subject, memory, now, "memory_json = excluded.memory_json, ")


def _upsert(agent: str, subject: str, memory: Any, now: float, also: str = "") -> None:
    sql.query(
        "INSERT INTO routesapp_conversation (agent, subject, memory_json, updated_at)"
        " VALUES (%s, %s, %s, %s) ON CONFLICT (agent, subject) DO UPDATE"
        f" SET {also}updated_at = excluded.updated_at",
        [agent, subject, json.dumps(memory), now],
    )


def join(execution_id: str, place: Place) -> None:
    """Go to the end of the line, unless an earlier run of the execution is in it."""
    # This locks the conversation's row, so that two nodes commit their places in the ids' order.
    _upsert(place.agent, place.subject, None, moments.now())
    ConversationPlace.objects.get_or_create(execution_id=execution_id, **place._asdict())


def has_turn(execution_id: str, place: Place, *, routed_too: bool) -> bool:
    """`routed_too` is for an agent whose own executions add to the conversation."""
    same = {"agent": place.agent, "subject": place.subject}
    line = ConversationPlace.objects.filter(**same).order_by("id")
    if line.values_list("execution_id", "key").first() != (execution_id, place.key):
        return False
    under_way = Execution.objects.filter(**same, finished_at=None, started_at__isnull=False)
    return not (routed_too and under_way.exclude(id=execution_id).exists())


def leave(execution_id: str, place: Place, memory: Any = None) -> None:
    """Give up the place, and keep any new memory. Doing so a second time changes nothing."""
    had_it, _ = ConversationPlace.objects.filter(
        execution_id=execution_id, **place._asdict()
    ).delete()
    if had_it and memory is not None:
        remember(place.agent, place.subject, memory, moments.now())


def leave_all(execution_ids: list[str]) -> None:
    ConversationPlace.objects.filter(execution__in=execution_ids).delete()
