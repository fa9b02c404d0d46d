"""The tables."""

from routesapp.models.access import ApiKey, Role
from routesapp.models.counters import (
    AgentState,
    CalledAgent,
    Conversation,
    DropTally,
    Mark,
    QuotaUse,
)
from routesapp.models.deliveries import Alarm, Delivery
from routesapp.models.events import Event
from routesapp.models.executions import Execution, Status
from routesapp.models.nodes import Member
from routesapp.models.replies import Reply
from routesapp.models.runs import Checkpoint, ConversationPlace, JournalEntry
from routesapp.models.spending import DailySpend
from routesapp.models.tracing import Unexported
from routesapp.models.waits import Approval, GivenEvent, Wait
from routesapp.models.wiring import Agent, Change, LastGood, Route, Source

__all__ = [
    "Agent",
    "AgentState",
    "Alarm",
    "ApiKey",
    "Approval",
    "CalledAgent",
    "Change",
    "Checkpoint",
    "Conversation",
    "ConversationPlace",
    "DailySpend",
    "Delivery",
    "DropTally",
    "Event",
    "Execution",
    "GivenEvent",
    "JournalEntry",
    "LastGood",
    "Mark",
    "Member",
    "QuotaUse",
    "Reply",
    "Role",
    "Route",
    "Source",
    "Status",
    "Unexported",
    "Wait",
]
