"""What this process counts for /metrics.

A label is an agent with a file, or comes from a fixed list, so no client can grow their number.
"""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping
from functools import partial

from django.db import transaction
from prometheus_client import Counter, Histogram, disable_created_metrics

disable_created_metrics()

_SECONDS = (0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300, 3600)

events = Counter("patchbay_events", "Events received, by whether they were new", ["result"])
dispatches = Counter("patchbay_dispatches", "Requests that passed the guards", ["agent"])
drops = Counter("patchbay_drops", "Executions dropped", ["reason"])
results = Counter("patchbay_results", "Executions that a run ended", ["agent", "status"])
tokens = Counter("patchbay_tokens", "Tokens that agents reported", ["agent"])
priced = Counter("patchbay_priced_tokens", "Those of the tokens whose cost is known", ["agent"])
cost = Counter("patchbay_cost_dollars", "US dollars spent, where the price is known", ["agent"])
wait = Histogram("patchbay_wait_seconds", "From a request to its start", buckets=_SECONDS)
run = Histogram("patchbay_run_seconds", "From an execution's start to its end", buckets=_SECONDS)


def count(meter: Counter, amounts: Mapping[str, float] | Iterable[str | tuple[str, ...]]) -> None:
    """Add by label, if the transaction commits."""
    if tally := Tally(amounts):
        transaction.on_commit(partial(_add, meter, tally))


def _add(meter: Counter, tally: Mapping[str | tuple[str, ...], int]) -> None:
    for labels, amount in tally.items():
        meter.labels(*([labels] if isinstance(labels, str) else labels)).inc(amount)
