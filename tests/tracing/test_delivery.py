"""How spans reach a collector that is down, slow or choosy, and when none are made."""

from importlib.metadata import PackageNotFoundError

import pytest

from routesapp.agents import propagation
from routesapp.models import Unexported
from routesapp.tracing import executions
from tests.support.recipes import recipe
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def quinn(bay, sink):
    bay.agent("quinn", kind="http", url=sink.url)
    bay.route("r", "t", agent="quinn")


def test_work_goes_on_while_the_collector_hangs(bay, trace, collector):
    exported, collector.hangs = trace(), True
    bay.run("t")
    until(lambda: collector.held)
    assert [bay.run("t").status for _ in range(5)] == ["done"] * 5
    assert collector.spans == []
    collector.release()
    assert len({span.id for span in exported().spans}) == len(collector.spans) == 18


def test_spans_wait_out_an_outage_which_is_logged_once(bay, trace, collector, caplog):
    exported, collector.refuses = trace(), lambda body: 401
    bay.run("t")
    until(lambda: len(collector.headers) > 2)
    collector.refuses = lambda body: None
    assert len(exported().outline()) == 3
    assert caplog.text.count("takes no spans: it answers HTTP 401") == 1


def test_spans_are_given_up_after_a_day(bay, trace, collector, caplog):
    exported, collector.refuses = trace(), lambda body: 401
    bay.run("t")
    bay.quiet()
    bay.advance(86401)
    assert exported().spans == []
    until(lambda: "were given up" in caplog.text)


def test_a_request_that_is_too_large_is_split_and_a_refused_span_goes_alone(bay, trace, collector):
    exported = trace()
    collector.refuses = lambda body: 413 if len(body) > 2000 else b"step bad" in body and 400
    recipe(bay, "for name in ['bad', *['good'] * 20]:\n    await ctx.step(name, int)\nreturn 'ok'")
    bay.run("lead")
    assert [line.strip() for line in exported().outline() if "step" in line] == ["step good"] * 20


def test_a_row_whose_spans_cannot_be_made_stops_no_other(bay, trace, monkeypatch, caplog):
    exported = trace()
    monkeypatch.setattr(executions, "spans_of", lambda *_: 1 / 0)
    done = bay.run("t")
    assert len(exported().spans) == 2
    assert f"the spans of execution {done.id} cannot be made" in caplog.text


def _not_installed(name):
    raise PackageNotFoundError(name)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": ""}, ""),
        ({"OTEL_SDK_DISABLED": "TRUE"}, ""),
        ({"OTEL_TRACES_EXPORTER": "none"}, ""),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "does not speak OTLP over gRPC"),
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": "127.0.0.1"}, "does not start with http://"),
        ({}, "pip install 'agent-patchbay[otel]'"),
    ],
)
def test_with_tracing_off_nothing_is_stored_or_passed_on(
    bay, trace, sink, collector, monkeypatch, caplog, variables, message
):
    if not variables:
        monkeypatch.setattr(propagation, "distribution", _not_installed)
    trace(**variables)
    assert bay.run("t").status == "done"
    assert "traceparent" not in sink.calls[0].headers
    assert (Unexported.objects.count(), collector.headers) == (0, [])
    assert message in caplog.text if message else "no traces" not in caplog.text
