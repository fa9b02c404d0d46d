"""Handles, verbs, budgets and replay. Needs no Django and does no I/O.

A recipe needs only the names below. To run one in memory, see `routesapp.runtime.rehearsal`.
"""

from routesapp.runtime.budget import Budget
from routesapp.runtime.context import Context
from routesapp.runtime.handle import Handle
from routesapp.runtime.values import Answer, Event, Pending, Request, Result, StepError, VerbError
from routesapp.runtime.verbs import Runtime

__all__ = [
    "Answer",
    "Budget",
    "Context",
    "Event",
    "Handle",
    "Pending",
    "Request",
    "Result",
    "Runtime",
    "StepError",
    "VerbError",
]
