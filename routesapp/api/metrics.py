"""`/metrics`, for Prometheus: this process's counters, and gauges read from the tables."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from routesapp.config.snapshot import Snapshot
from routesapp.dispatch import admission
from routesapp.executions import availability
from routesapp.models import moments
from routesapp.models.executions import UNFINISHED
from routesapp.registrar import live
from routesapp.reports import health, roster


class _Gauges(Collector):
    def collect(self) -> Iterator[Metric]:
        snapshot = live.current()
        yield from _queues(snapshot)
        problems = _gauge("workspace_problems", "Problems in the workspace's files", "level")
        for level in ("error", "warning"):
            problems.add_metric([level], sum(p.level == level for p in snapshot.problems))
        yield problems
        for name, meaning, value in (
            ("workspace_loaded_timestamp_seconds", "When it last changed", snapshot.loaded_at),
            ("routes", "Routes that are loaded", len(snapshot.routes)),
            ("healthy", "1 while /health answers 200", not health.problems()),
        ):
            yield GaugeMetricFamily(f"patchbay_{name}", meaning, value)


def _queues(snapshot: Snapshot) -> list[Metric]:
    counts, held, now = roster.unfinished(), availability.held(), moments.now()
    depth = _gauge("unfinished", "Executions that have not ended", "agent", "status")
    age = _gauge("queue_age_seconds", "How long the oldest due execution has waited", "agent")
    waits = _gauge("agent_held", "1 while the agent is paused or unreachable", "agent")
    for agent in snapshot.agents:
        for status in UNFINISHED:
            depth.add_metric([agent, status.value], counts[agent, status.value])
        age.add_metric([agent], max(0, now - (admission.oldest_due(agent) or now)))
        waits.add_metric([agent], agent in held)
    return [depth, age, waits]


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"patchbay_{name}", meaning, labels=labels)


class _WhateverIsAccepted(BaseContentNegotiation):
    """Errors are JSON, and the figures are text, whichever of its formats a scraper asks for."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Metrics(APIView):
    content_negotiation_class = _WhateverIsAccepted

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        text = generate_latest(REGISTRY) + generate_latest(_Gauges())
        return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
