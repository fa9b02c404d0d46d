"""/api/replies."""

from datetime import datetime

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from routesapp.api.pages import filters_of
from routesapp.api.resources import Resource, parameters
from routesapp.bus.inputs import Input, Label
from routesapp.models import Reply
from routesapp.reports import shapes
from routesapp.reports.outputs import Output
from routesapp.sources import replies


class ReplyFilter(Input):
    state: Reply.State | None = None
    execution_id: Label | None = None


class OutgoingMessage(Output):
    id: str
    execution_id: str
    kind: str
    source: str
    to: str
    text: str
    state: str
    attempts: int
    detail: str
    url: str
    created_at: datetime
    finished_at: datetime | None


class Replies(Resource):
    needs = {"GET": "view_execution", "POST": "control_execution"}

    @extend_schema(parameters=parameters(ReplyFilter), responses=OutgoingMessage)
    def list(self, request: Request) -> Response:
        """List what was sent, or is to be sent, to GitHub and Slack, newest first."""
        wanted = ReplyFilter.read(filters_of(request)).model_dump(mode="json", exclude_none=True)
        rows = self.page(Reply.objects.filter(**wanted))
        return self.get_paginated_response([shapes.reply(row) for row in rows])

    @extend_schema(responses=OutgoingMessage)
    def retrieve(self, request: Request, id: str) -> Response:
        """Get a reply."""
        return Response(shapes.reply(self.one(Reply.objects.all())))

    @extend_schema(request=None, responses={202: OutgoingMessage})
    @action(["POST"], detail=True)
    def retry(self, request: Request, id: str) -> Response:
        """Send a failed reply again. One that has not failed is 409."""
        return Response(shapes.reply(replies.retry(self.one(Reply.objects.all()).id)), 202)
