"""The marks that the loop limit and cooldowns count, and how ctx.skip() gives them back."""

import json

from django.db.models import Q

from routesapp.bus import sql
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Execution, Mark
from routesapp.models.executions import SKIPPED


def loop_keys(event_id: str, correlation_id: str, subject: str | None) -> list[str]:
    """The keys that an event is marked under. The first of a correlation needs none for that."""
    keys = [] if event_id == correlation_id else [f"correlation {correlation_id}"]
    return [*keys, f"subject {subject}"] if subject else keys


def cooldown_key(agent: str, skill: str, subject: str | None) -> str:
    return f"cooldown {agent} {json.dumps(skill)} {subject or ''}"


def give_back(skipped: AdmittedExecution) -> None:
    """Undo what an execution counted towards a quota, a cooldown and the loop limit."""
    sql.lock_counters()
    sql.query(
        "UPDATE routesapp_usage SET executions = executions - 1 WHERE agent = %(agent)s AND"
        ' "second" = (SELECT MAX("second") FROM routesapp_usage'
        ' WHERE agent = %(agent)s AND "second" <= %(started_at)s AND executions > 0)',
        {"agent": skipped.agent, "started_at": int(skipped.started_at)},
    )
    if skipped.routed_by == "retry":  # it made no mark
        return
    cooldown = cooldown_key(skipped.agent, skipped.skill, skipped.subject)
    Mark.objects.filter(key=cooldown, at__lte=skipped.received_at).delete()
    for key in loop_keys(skipped.event_id, skipped.correlation_id, skipped.subject):
        if not _shares_its_mark(skipped, by_subject=key.startswith("subject ")):
            Mark.objects.filter(key=key, cause=skipped.parent_id or skipped.event_id).delete()


def _shares_its_mark(skipped: AdmittedExecution, *, by_subject: bool) -> bool:
    """One mark stands for all the executions of an event, and of all the events of one parent."""
    same = Q(event_id=skipped.event_id)
    if skipped.parent_id:
        same = Q(correlation_id=skipped.correlation_id, event__parent_id=skipped.parent_id)
    counted = Execution.objects.filter(same, run_at__isnull=False).exclude(reason=SKIPPED)
    return (counted.filter(subject=skipped.subject) if by_subject else counted).exists()
