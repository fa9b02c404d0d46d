"""policy.yaml"""

from typing import Annotated

from pydantic import Field

from routesapp.config.agents.base import Quota
from routesapp.config.spec import Count, Exact, Seconds, Spec

Pause = Annotated[float, Field(ge=0, le=10**9)]

NOT_DEBOUNCED = (
    "Debounce does nothing for an event with no subject. To gather such events into one execution,"
    " use `batch` in policy.yaml."
)


class LoopLimit(Spec):
    events: Count = 50
    window: Seconds = 600


class BatchRule(Spec):
    """Gathers a skill's events into one execution."""

    quiet: Seconds
    max: Annotated[int, Field(ge=1, le=10_000)] = 1000
    by_subject: bool = False


class Policy(Spec):
    cooldowns: dict[str, Pause] = {}
    debounce: dict[str, Pause] = {}
    batch: dict[str, BatchRule] = {}
    synthetic_actors: tuple[Exact, ...] = ()
    destructive_verdicts: tuple[Exact, ...] = ()
    quota: Quota | None = None  # for all agents together
    max_hops: Annotated[int, Field(ge=0, le=10_000)] = 12
    loop_limit: LoopLimit = LoopLimit()
    approval_timeout: Seconds = 259200
    retention_days: Annotated[float, Field(gt=0, le=36_500)] = 30
