"""Stored events. `intake` takes new ones."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from routesapp.api import intake
from routesapp.api.pages import Pages, filters_of
from routesapp.api.resources import Resource, parameters
from routesapp.executions import controls
from routesapp.models import Event
from routesapp.reports import outputs, shapes
from routesapp.reports.filters import EventFilter
from routesapp.topics import Trie

SEARCHED = 50_000  # events that one page looks through, for a filter that no index answers


class Events(Resource):
    needs = "view_event"

    @extend_schema(parameters=parameters(EventFilter), responses=outputs.Event)
    def list(self, request: Request) -> Response:
        """List events, newest first. A filtered page may be short, or empty, and have a `next`."""
        wanted, pages = EventFilter.read(filters_of(request)), Pages()
        rows = pages.open(Event.objects.filter(wanted.of_events()), request)
        if wanted.correlation_id:
            rows = rows.filter(correlation_id=wanted.correlation_id)
        if wanted.topic or wanted.unmatched or wanted.subject:
            if beyond := rows.values_list("seq", flat=True)[SEARCHED : SEARCHED + 1]:
                rows, pages.resume_at = rows.filter(seq__gt=beyond[0]), beyond[0] + 1
            found = islice(_search(rows, wanted), pages.limit + 1)
            rows = Event.objects.filter(seq__in=[*found]).order_by("-seq")
        page = pages.fill(rows[: pages.limit + 1].iterator(chunk_size=20))
        return pages.get_paginated_response([shapes.event(row) for row in page])

    @extend_schema(responses=outputs.Event)
    def retrieve(self, request: Request, id: str) -> Response:
        """Get an event."""
        return Response(shapes.event(self.one(Event.objects.all())))

    @extend_schema(request=None, responses={202: outputs.Receipt})
    @action(["POST"], detail=True, needs="control_execution")
    def replay(self, request: Request, id: str) -> Response:
        """Publish a copy as a new chain, through today's routes. Sent twice, it makes one copy."""
        receipt = controls.republish(self.one(Event.objects.all()), by=str(request.user))
        return Response(intake.receipt_of(receipt), 202)


def _search(rows: QuerySet[Event], wanted: EventFilter) -> Iterator[int]:
    if wanted.unmatched:
        rows = rows.filter(matched=0, routed_with__isnull=False)
    if wanted.subject:
        rows = rows.filter(subject=wanted.subject)
    pattern = Trie([(wanted.topic or "#", True)])
    matches = cache(pattern.match)
    return (seq for seq, topic in rows.values_list("seq", "topic").iterator() if matches(topic))
