"""An OTLP receiver on loopback, which decodes what it is sent with the official protobufs."""

from dataclasses import dataclass

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from tests.agents.standins.serving import StandIn
from tests.support.waiting import until

TRACE, SENDER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
TRACEPARENT = f"00-{TRACE}-{SENDER}-01"


@dataclass
class Span:
    name: str
    trace: str
    id: str
    parent: str
    attributes: dict
    resource: dict
    proto: object

    @property
    def traceparent(self):
        return f"00-{self.trace}-{self.id}-01"


def _value(value):
    given = getattr(value, value.WhichOneof("value"))
    return [*map(_value, given.values)] if hasattr(given, "values") else given


def _attributes(owner):
    return {pair.key: _value(pair.value) for pair in owner.attributes}


class Collector(StandIn):
    def __init__(self):
        super().__init__()
        self.spans = []
        self.refuses = lambda body: None  # gives the status that a request is refused with
        self.hangs = False

    def app(self):
        return Starlette(routes=[Route("/v1/traces", self._take, methods=["POST"])])

    async def _take(self, request):
        body = await request.body()
        if self.hangs:
            await self.hold()
        if status := self.refuses(body):
            return Response(status_code=status)
        for group in ExportTraceServiceRequest.FromString(body).resource_spans:
            for span in (span for scope in group.scope_spans for span in scope.spans):
                ids = span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex()
                about = _attributes(span), _attributes(group.resource)
                if not span.name.startswith("event command."):  # a test's changes to the workspace
                    self.spans.append(Span(span.name, *ids, *about, span))
        return Response(media_type="application/x-protobuf")

    def named(self, name):
        found = [span for span in self.spans if span.name == name]
        return sorted(found, key=lambda span: span.proto.start_time_unix_nano)

    def expect(self, name, count=1):
        def found():
            return len(spans := self.named(name)) >= count and spans

        return until(found, 60, lambda: [span.name for span in self.spans])

    def outline(self, top=""):
        """The names as an indented tree, once they are shown to be one trace with none repeated."""
        assert len({span.trace for span in self.spans}) == 1
        assert len({span.id for span in self.spans}) == len(self.spans)

        def below(parent, indent):
            children = (span for span in self.spans if span.parent == parent)
            for span in sorted(children, key=lambda span: span.name):
                yield indent + span.name
                yield from below(span.id, indent + "  ")

        lines = list(below(top, ""))
        assert len(lines) == len(self.spans), "some spans are not connected"
        return lines
