"""Posts spans to the OTLP endpoint that OpenTelemetry's own variables describe."""

from collections.abc import Sequence
from typing import Any

import requests
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExportResult
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import Link, Status, StatusCode

from routesapp.tracing.spans import Span

_SCOPE = InstrumentationScope("patchbay")


class NotTaken(Exception):
    def __init__(self, status: int | None) -> None:
        super().__init__(f"it answers HTTP {status}" if status else "it cannot be reached")
        self.is_final = status in (400, 413)  # the same request would be refused again


class Collector:
    def __init__(self) -> None:
        session = requests.Session()  # ours, as the exporter does not say why a request failed
        session.hooks["response"].append(self._note_status)
        self._status: int | None = None
        self._exporter = OTLPSpanExporter(session=session)
        named = Resource.create({"service.name": "patchbay"})
        self._resource = named.merge(OTELResourceDetector().detect())

    def send(self, spans: Sequence[Span]) -> None:
        """Blocks for up to the exporter's timeout. Raises NotTaken."""
        self._status = None
        if self._exporter.export([*map(self._readable, spans)]) != SpanExportResult.SUCCESS:
            raise NotTaken(self._status)

    def close(self) -> None:
        self._exporter.shutdown()

    def _note_status(self, response: requests.Response, **_: Any) -> None:
        self._status = response.status_code

    def _readable(self, span: Span) -> ReadableSpan:
        """A tracer would choose its own ids, so the finished span is built directly."""
        return ReadableSpan(
            span.name,
            span.context,
            span.parent,
            self._resource,
            span.attributes,
            links=[*map(Link, span.links)],
            kind=span.kind,
            status=Status() if span.error is None else Status(StatusCode.ERROR, span.error),
            start_time=_nanoseconds(span.began),
            end_time=_nanoseconds(max(span.began, span.ended)),
            instrumentation_scope=_SCOPE,
        )


def _nanoseconds(moment: float) -> int:
    """In whole milliseconds, as a turn's times are stored, so that no span outlasts its parent."""
    return round(moment * 1e6) // 1000 * 1_000_000
