"""The tables."""

from routesapp.models.events import Event
from routesapp.models.executions import (
    Approval,
    Checkpoint,
    Execution,
    JournalEntry,
    Reply,
    Status,
)
from routesapp.models.ledgers import AgentState, Conversation, DropTally, Mark, Spend, Usage

__all__ = [
    "AgentState",
    "Approval",
    "Checkpoint",
    "Conversation",
    "DropTally",
    "Event",
    "Execution",
    "JournalEntry",
    "Mark",
    "Reply",
    "Spend",
    "Status",
    "Usage",
]
