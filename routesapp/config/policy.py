"""policy.yaml"""

from typing import Annotated

from pydantic import Field

from routesapp.config.agents.base import Quota
from routesapp.config.guards import CEILING, PERIOD, TO_APPROVE, TO_IGNORE, Guard
from routesapp.config.spec import Count, Exact, Seconds, Spec

Pause = Annotated[float, Field(ge=0, le=10**9)]

NOT_DEBOUNCED = (
    "Debounce does nothing for an event with no subject. To gather such events into one execution,"
    " use `batch` in policy.yaml."
)


class LoopLimit(Spec):
    events: Annotated[Count, CEILING] = 50
    window: Annotated[Seconds, PERIOD] = 600


FEWER_PER_RUN = Guard(lambda old, new: new < old, "batches are smaller")
MORE_RUNS = Guard(lambda old, new: new and not old, "each subject has a batch of its own")


class BatchRule(Spec):
    """Gathers a skill's events into one execution."""

    quiet: Seconds
    max: Annotated[int, Field(ge=1, le=10_000), FEWER_PER_RUN] = 1000
    by_subject: Annotated[bool, MORE_RUNS] = False


class Policy(Spec):
    cooldowns: Annotated[dict[str, Pause], PERIOD] = {}
    debounce: Annotated[dict[str, Pause], PERIOD] = {}
    batch: Annotated[dict[str, BatchRule], PERIOD] = {}
    synthetic_actors: Annotated[tuple[Exact, ...], TO_IGNORE] = ()
    destructive_verdicts: Annotated[tuple[Exact, ...], TO_APPROVE] = ()
    quota: Annotated[Quota | None, CEILING] = None  # for all agents together
    max_hops: Annotated[int, Field(ge=0, le=10_000), CEILING] = 12
    loop_limit: LoopLimit = LoopLimit()
    approval_timeout: Annotated[Seconds, CEILING] = 259200
    retention_days: Annotated[float, Field(gt=0, le=36_500), PERIOD] = 30
