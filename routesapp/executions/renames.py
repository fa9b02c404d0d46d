"""Moves what is stored under the name of an agent, route or source. In the caller's transaction."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat, Substr

from routesapp import models
from routesapp.config.errors import Busy
from routesapp.executions import endings
from routesapp.models import Change, Execution, JournalEntry, Status
from routesapp.registrar import leftovers
from routesapp.runtime import renames
from routesapp.runtime.entries import Entry, decode, encode

_IN_A_TASK = Q(status__in=(Status.RUNNING, Status.PENDING), parked_for="")
_AT_ONCE = 500
_BY_AGENT = (
    models.Approval, models.CalledAgent, models.Checkpoint, models.Conversation,
    models.ConversationPlace, models.DropTally, models.QuotaUse,
)  # fmt: skip


def waiting_work(agent: str) -> QuerySet[Execution]:
    """The agent's executions that are queued or parked."""
    return Execution.objects.filter(agent=agent, finished_at=None).exclude(_IN_A_TASK)


def unfinished_work(agent: str) -> QuerySet[Execution]:
    """The agent's own unfinished executions, and those of others that have called it."""
    names_it = Q(key=f"profile:{agent}") | Q(key=renames.NOTE, entry_json__contains=f'"{agent}"]')
    uses_it = Exists(JournalEntry.objects.filter(names_it, execution=OuterRef("id")))
    return Execution.objects.filter(Q(agent=agent) | uses_it, finished_at=None)


def drop_waiting_work(agent: str) -> None:
    why = f"Its agent, {agent}, was deleted."
    while ids := list(waiting_work(agent).values_list("id", flat=True)[:_AT_ONCE]):
        endings.cut(ids, Status.DROPPED, why, "target_unresolved")


def follow_agent(old: str, new: str) -> None:
    """Raises Busy while a run uses the agent, as that would store its result under the old name."""
    leftovers.forget(new)
    Execution.objects.filter(agent=old).exclude(finished_at=None).update(agent=new)
    _follow_unfinished(unfinished_work(old), old, new)
    for model in _BY_AGENT:
        model._default_manager.filter(agent=old).update(agent=new)
    leftovers.cooldowns(old).update(key=_with_start("key", f"cooldown {old} ", f"cooldown {new} "))
    _move_spend("agent", old, new)
    # The old row stays, so that a node which has not seen the rename yet keeps to a pause.
    for state in models.AgentState.objects.filter(name=old):
        state.name = new
        state.save()
    transaction.on_commit(partial(_move_folders, old, new))


def follow_stragglers(old: str) -> bool:
    """Move work that a node queued under an agent's old name just after a rename, if it was one."""
    changes = Change.objects.filter(kind="agent")
    removal = changes.filter(name=old).values_list("id", flat=True).first()
    renamed = changes.filter(renamed_from=old, id__gt=removal).first() if removal else None
    if renamed:
        _follow_unfinished(waiting_work(old), old, renamed.name)
    return renamed is not None


def follow_route(old: str, new: str) -> None:
    Execution.objects.filter(route=old).update(route=new)
    _move_spend("route", old, new)


def follow_source(old: str, new: str) -> None:
    """Its events follow too, as a retry of one is answered through its source."""
    models.Alarm.objects.filter(source=new).delete()
    for model in (models.Alarm, models.Delivery, models.Event, models.Reply):
        model._default_manager.filter(source=old).update(source=new)
    asked = models.Approval.objects.filter(ask_in__startswith=f"{old}/")
    asked.update(ask_in=_with_start("ask_in", old, new))


FOLLOW: dict[str, Callable[[str, str], None]] = {
    "agent": follow_agent,
    "route": follow_route,
    "source": follow_source,
}


def _follow_unfinished(involved: QuerySet[Execution], old: str, new: str) -> None:
    if running := list(involved.filter(_IN_A_TASK).values_list("id", flat=True)[:3]):
        raise Busy(
            f"{old} is at work in {', '.join(running)}; pause it and let that finish, "
            "or interrupt it, and then rename it"
        )
    for id_ in involved.filter(started_at__isnull=False).values_list("id", flat=True):
        note = JournalEntry.objects.filter(execution_id=id_, key=renames.NOTE).first()
        earlier = decode(note.key, note.entry_json).value if note else []
        note = note or JournalEntry(execution_id=id_, key=renames.NOTE)
        note.entry_json = encode(Entry(note.key, [*earlier, [old, new]]))
        note.save()
    involved.filter(agent=old).update(agent=new, unannounced=True)


def _with_start(column: str, old: str, new: str) -> Concat:
    return Concat(Value(new), Substr(column, len(old) + 1))


def _move_spend(column: str, old: str, new: str) -> None:
    """A deleted agent or route of the new name may have spent on the same days."""
    spends = models.DailySpend.objects
    for there in spends.filter(**{column: new}):
        place = {"day": there.day, "agent": there.agent, "route": there.route, column: old}
        for mine in spends.filter(**place):
            spends.filter(**place).update(**asdict(mine.spent + there.spent))
            there.delete()
    spends.filter(**{column: old}).update(**{column: new})


def _move_folders(old: str, new: str) -> None:
    with suppress(OSError):  # it has none, or the new name's are still in use
        os.rename(Path(settings.PATCHBAY_PROGRAMS, old), Path(settings.PATCHBAY_PROGRAMS, new))
