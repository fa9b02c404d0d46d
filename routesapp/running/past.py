"""What earlier runs and executions have stored for an execution that is about to run."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from routesapp.bus import payloads
from routesapp.config.agents import AgentSpec
from routesapp.executions import conversations
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Checkpoint, Event, Execution, JournalEntry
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


class _UnparsedOrigin(Origin):
    """Parses its payload only if a recipe reads it, since all of a chain's executions have one."""

    def __init__(self, event: Event) -> None:
        for name in ("id", "topic", "subject", "cloud_event"):
            object.__setattr__(self, name, getattr(event, name))
        vars(self)["_text"] = payloads.shared(event.id)

    @cached_property
    def payload(self) -> Any:
        return json.loads(vars(self)["_text"])


def recall(execution: AdmittedExecution, spec: AgentSpec, *, runs_recipes: bool) -> Past:
    past = Past()
    if execution.claim > 1:
        past.recorded = journal_of(execution.id)
        for row in Checkpoint.objects.filter(execution_id=execution.id, abandoned=False):
            past.checkpoints[row.turn] = row.call, json.loads(row.value_json)
    if spec.is_recipe and execution.retry_of:
        past.kept = earlier_tries(execution.retry_of)
    if spec.conversation and execution.subject:
        past.memory = conversations.recall(execution.agent, execution.subject)
    if runs_recipes:
        for event in Event.objects.filter(id=execution.origin_id).defer("payload_json"):
            past.origin = _UnparsedOrigin(event)
    return past


def earlier_tries(latest: str | None) -> list[Entry]:
    """Oldest first. A retry may fail before it reaches the steps that it would have kept."""
    entries: list[Entry] = []
    while latest:
        entries[:0] = journal_of(latest)
        latest = Execution.objects.filter(id=latest).values_list("retry_of", flat=True).first()
    return entries


def journal_of(execution_id: str) -> list[Entry]:
    rows = JournalEntry.objects.filter(execution_id=execution_id).order_by("id")
    return [decode(key, text) for key, text in rows.values_list("key", "entry_json")]
