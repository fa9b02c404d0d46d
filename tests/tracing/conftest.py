import pytest

from routesapp.agents import propagation
from routesapp.bus import trace_ids
from routesapp.models import Unexported
from routesapp.tracing import duty, exporter
from tests.agents.conftest import answer, model, serve, tools  # noqa: F401
from tests.cluster.conftest import cluster, services  # noqa: F401
from tests.sources.conftest import provider  # noqa: F401
from tests.support.waiting import until
from tests.tracing.collector import Collector


@pytest.fixture
def collector(serve):  # noqa: F811
    return serve(Collector())


def _forget_the_environment():
    for read in (propagation.is_on, propagation.obstacle, trace_ids._sampler):
        read.cache_clear()


@pytest.fixture
def trace(collector, bay, monkeypatch):
    """Restarts `bay` with tracing on and any further variables. Gives a wait for its spans."""

    def exported():
        bay.quiet()
        until(lambda: not Unexported.objects.exists())
        return collector

    def trace(**variables):
        bay.stop()
        for name, value in {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, **variables}.items():
            monkeypatch.setenv(name, value)
        _forget_the_environment()
        bay.start()
        return exported

    monkeypatch.setattr(duty, "INTERVAL", 0.02)
    monkeypatch.setattr(exporter, "PAUSE", 0.02)
    yield trace
    collector.release()
    monkeypatch.setenv("OTEL_SDK_DISABLED", "true")
    _forget_the_environment()
