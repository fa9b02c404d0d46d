"""/api/replies."""

from datetime import datetime

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from routesapp.api.pages import body_and_query, filters_of
from routesapp.api.resources import Resource, parameters
from routesapp.bus.inputs import Input, Label
from routesapp.config.errors import Flaw, Invalid
from routesapp.models import Reply
from routesapp.reports import shapes
from routesapp.reports.outputs import BulkResult, Output
from routesapp.sources import replies


class ReplyFilter(Input):
    state: Reply.State | None = None
    execution_id: Label | None = None
    source: Label | None = None

    @property
    def columns(self) -> dict[str, str]:
        return self.model_dump(mode="json", exclude_none=True, exclude={"dry_run"})


class Cancellation(ReplyFilter):
    dry_run: bool = Field(False, description="Only count.")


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
        wanted = ReplyFilter.read(filters_of(request)).columns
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

    @extend_schema(request=None, responses=OutgoingMessage)
    @action(["POST"], detail=True)
    def cancel(self, request: Request, id: str) -> Response:
        """Withdraw a queued reply. One that is not queued is 409."""
        reply = replies.cancel(self.one(Reply.objects.all()).id, by=str(request.user))
        return Response(shapes.reply(reply))

    @extend_schema("replies_cancel_all", request=Cancellation, responses=BulkResult)
    @action(["POST"], detail=False, url_path="cancel")
    def cancel_all(self, request: Request) -> Response:
        """Withdraw every queued reply that passes the filters."""
        asked = Cancellation.read(body_and_query(request))
        if not asked.columns:
            raise Invalid(Flaw((), "give at least one filter; state=queued takes every reply"))
        rows = Reply.objects.filter(**asked.columns, finished_at=None)
        count = rows.count() if asked.dry_run else replies.cancel_all(rows, by=str(request.user))
        return Response({"count": count, "dryRun": asked.dry_run})
