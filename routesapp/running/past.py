"""What earlier runs and executions have stored for an execution that is about to run."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Checkpoint, Conversation, Event, Execution, JournalEntry
from routesapp.runtime.entries import Entry, decode
from routesapp.runtime.values import Origin


@dataclass(slots=True)
class Past:
    """What earlier runs and executions have left for this one."""

    recorded: Sequence[Entry] = ()
    kept: Sequence[Entry] = ()  # the journals of the executions that this one retries
    checkpoints: dict[str, tuple[str, Any]] = field(default_factory=dict)  # by turn: call, value
    memory: Any = None
    origin: Origin | None = None


def recall(work: AdmittedExecution, *, recipe: bool, conversation: bool) -> Past:
    past = Past()
    if work.claim > 1:
        past.recorded = _journal(work.id)
        for row in Checkpoint.objects.filter(execution_id=work.id, abandoned=False):
            past.checkpoints[row.turn] = row.call, json.loads(row.value_json)
    if recipe and work.retry_of:
        past.kept = _earlier_tries(work.retry_of)
    if conversation and work.subject:
        for said in Conversation.objects.filter(agent=work.agent, subject=work.subject):
            past.memory = json.loads(said.memory_json)
    for event in Event.objects.filter(id=work.origin_id):
        past.origin = Origin(event.id, event.topic, event.subject, event.payload, event.cloud_event)
    return past


def _earlier_tries(latest: str | None) -> list[Entry]:
    """Oldest first. A retry may fail before it reaches the steps that it would have kept."""
    entries: list[Entry] = []
    while latest:
        entries[:0] = _journal(latest)
        latest = Execution.objects.filter(id=latest).values_list("retry_of", flat=True).first()
    return entries


def _journal(execution_id: str) -> list[Entry]:
    rows = JournalEntry.objects.filter(execution_id=execution_id).order_by("id")
    return [decode(key, text) for key, text in rows.values_list("key", "entry_json")]
