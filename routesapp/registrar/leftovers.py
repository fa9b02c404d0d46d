"""What is stored under an agent's name outlasts its file. A new agent must not inherit it."""

import logging
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Substr

from routesapp.agents.programs import folders
from routesapp.models import (
    AgentState,
    CalledAgent,
    Change,
    Conversation,
    DropTally,
    Mark,
    QuotaUse,
    moments,
)

log = logging.getLogger(__name__)


def start_afresh(created: Change) -> None:
    """Call before the change is stored. A file that comes back unchanged is the same agent."""
    removal = Change.objects.filter(kind=created.kind, name=created.name).first()
    if removal and not (
        _same_file(removal, created) and removal.by == created.by == Change.BY_FILE
    ):
        forget(created.name)


def forget(agent: str) -> None:
    """Its pause, health, conversations, use of quota, cooldowns and programs' folders."""
    AgentState.objects.filter(name=agent).delete()
    CalledAgent.objects.filter(agent=agent).delete()
    Conversation.objects.filter(agent=agent).delete()
    DropTally.objects.filter(agent=agent).delete()
    # What it used still counts towards the workspace's quota. No agent's name has a space.
    QuotaUse.objects.filter(agent=agent).update(agent=f"{agent} {moments.new_id()}")
    cooldowns(agent).delete()
    transaction.on_commit(partial(_remove_folders, agent))


def cooldowns(agent: str) -> QuerySet[Mark]:
    """Not `startswith`, which ignores letter case in SQLite."""
    start = f"cooldown {agent} "
    return Mark.objects.alias(start=Substr("key", 1, len(start))).filter(start=start)


def _same_file(removal: Change, created: Change) -> bool:
    before, after = ([line[1:] for line in c.diff.splitlines()[3:]] for c in (removal, created))
    return before == after


def _remove_folders(agent: str) -> None:
    root = Path(settings.PATCHBAY_PROGRAMS)
    try:
        for path, execution in list(folders.last_executions(root)):
            if path.parent.name == agent:
                folders.remove_if_unused(path, execution)
    except (OSError, RecursionError) as error:
        log.warning("the folders of the deleted agent %s could not be removed: %s", agent, error)
