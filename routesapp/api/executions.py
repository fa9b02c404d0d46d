"""/api/executions, /api/approvals and /api/traces."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from routesapp.api import callers, inputs
from routesapp.api.pages import body_and_query, filters_of, query_of
from routesapp.api.resources import Resource, parameters
from routesapp.bus import span_queue
from routesapp.bus.inputs import moment_of
from routesapp.config.errors import Flaw, Invalid
from routesapp.executions import approvals, controls
from routesapp.models import Approval, Execution, moments
from routesapp.models.access import TO_ANSWER, TO_START
from routesapp.reports import outputs, retries, shapes, traces
from routesapp.reports.bulk import Selection
from routesapp.reports.filters import ApprovalFilter, BulkAction, ExecutionFilter
from routesapp.reports.transcripts import entries
from routesapp.reports.transcripts.outputs import Transcript, TranscriptPage

MOST_COUNTED = 100_000

Rows = QuerySet[Execution]
Select = Callable[[ExecutionFilter, float | None], Selection]

_OPEN_TO_CALLERS = {
    "create": TO_START,
    **dict.fromkeys(("list", "count", "retrieve"), ("view_execution", "call_skill")),
}
_PLAN: dict[str, Any] = {"parameters": parameters(ExecutionFilter), "responses": outputs.BulkPlan}


class Executions(Resource):
    needs: Any = {"GET": "view_execution", "POST": "control_execution"}

    def check_permissions(self, request: Request) -> None:
        self.needs = _OPEN_TO_CALLERS.get(self.action, self.needs)
        super().check_permissions(request)

    @extend_schema(parameters=parameters(ExecutionFilter), responses=outputs.Execution)
    def list(self, request: Request) -> Response:
        """List executions, newest first."""
        rows = ExecutionFilter.read(filters_of(request)).rows() & callers.readable(request.user)
        return self.get_paginated_response(shapes.executions(self.page(rows.defer("tree_json"))))

    @extend_schema(parameters=parameters(ExecutionFilter), responses=outputs.Count)
    @action(["GET"], detail=False)
    def count(self, request: Request) -> Response:
        """Count the executions that pass the filters, up to 100,000."""
        rows = ExecutionFilter.read(query_of(request)).rows() & callers.readable(request.user)
        count = rows.order_by().values("id")[: MOST_COUNTED + 1].count()
        return Response({"count": min(count, MOST_COUNTED), "exact": count <= MOST_COUNTED})

    @extend_schema(responses=outputs.ExecutionInFull)
    def retrieve(self, request: Request, id: str) -> Response:
        """Get an execution with its handle tree, approvals and replies."""
        return Response(traces.in_full([self.one(callers.readable(request.user))])[0])

    @extend_schema(
        request=inputs.DirectRequest,
        parameters=parameters(inputs.Waiting),
        responses={200: outputs.Execution, 202: outputs.Execution},
    )
    def create(self, request: Request) -> Response:
        """Run a skill without a route. It passes the same guards.

        With `wait`, the answer is 200 as soon as it has ended, or 202 after that long.
        """
        inputs.Waiting.of(request.query_params)  # the wait itself is in waiting.WaitForExecution
        body: Any = request.data
        asked, payload = inputs.DirectRequest.read(body), body.get("payload", {})
        agent, by = callers.agent_for(request.user, asked.skill, asked.agent), str(request.user)
        trace_json = span_queue.trace_json(request.headers)
        execution = controls.request(
            asked.skill, agent, payload, by=by, subject=asked.subject, trace_json=trace_json
        )
        return _shown(execution, 202)

    @extend_schema(parameters=parameters(TranscriptPage), responses=Transcript)
    @action(["GET"], detail=True)
    def transcript(self, request: Request, id: str) -> Response:
        """Get each model request, tool call, step and wait, with its whole input and output."""
        offset = TranscriptPage.read(query_of(request)).offset
        return Response(entries.transcript(self.one(Execution.objects.all()), offset))

    @extend_schema(request=inputs.Answer, responses=outputs.Execution)
    @action(["POST"], detail=True, needs=TO_ANSWER)
    def answer(self, request: Request, id: str) -> Response:
        """Answer one of an execution's pending questions.

        An answer from someone who is not one of its approvers is 403, and a stale one is 409.
        """
        execution, given = self.one(Execution.objects.all()), inputs.Answer.read(request.data)
        by = str(request.user)
        approvals.answer(id, given.pending_id, approved=given.approved, text=given.text, by=by)
        execution.refresh_from_db()
        return _shown(execution)

    @extend_schema(request=None, responses=outputs.Execution)
    @action(["POST"], detail=True)
    def interrupt(self, request: Request, id: str) -> Response:
        """End an unfinished execution."""
        execution = self.one(Execution.objects.all())
        controls.interrupt(execution, by=str(request.user))
        execution.refresh_from_db()
        return _shown(execution)

    @extend_schema(request=None, responses={202: outputs.Retried})
    @action(["POST"], detail=True)
    def retry(self, request: Request, id: str) -> Response:
        """Run a finished execution again. A retry that is unfinished or succeeded is given back."""
        asked_at = moments.now()
        again = controls.retry(self.one(Execution.objects.all()), by=str(request.user))
        message = retries.outcome(again, asked_at)
        return Response(shapes.executions([again])[0] | {"message": message}, 202)

    @extend_schema("executions_retry_preview", responses=outputs.RetryPreview)
    @retry.mapping.get
    def retry_preview(self, request: Request, id: str) -> Response:
        """Say what a retry would do: which finished steps it would keep."""
        return Response(retries.preview(self.one(Execution.objects.all())))

    @extend_schema("executions_interrupt_all", request=BulkAction, responses=outputs.BulkResult)
    @action(["POST"], detail=False, url_path="interrupt")
    def interrupt_all(self, request: Request) -> Response:
        """End every unfinished execution that passes the filters."""
        interrupt = partial(controls.interrupt_all, by=str(request.user))
        return _in_bulk(request, _to_interrupt, interrupt)

    @extend_schema("executions_interrupt_plan", **_PLAN)
    @interrupt_all.mapping.get
    def interrupt_plan(self, request: Request) -> Response:
        """Say how many executions, of which status, a bulk interrupt would end."""
        return _plan(request, _to_interrupt)

    @extend_schema("executions_retry_all", request=BulkAction, responses=outputs.BulkResult)
    @action(["POST"], detail=False, url_path="retry")
    def retry_all(self, request: Request) -> Response:
        """Retry every finished execution that passes the filters and has no retry yet.

        With no `status` or `reason`, what is `done` or `superseded` is left out.
        """
        return _in_bulk(request, _to_retry, partial(controls.retry_all, by=str(request.user)))

    @extend_schema("executions_retry_plan", **_PLAN)
    @retry_all.mapping.get
    def retry_plan(self, request: Request) -> Response:
        """Say how many executions, of which status, a bulk retry would run again."""
        return _plan(request, _to_retry)


def _shown(execution: Execution, status: int = 200) -> Response:
    return Response(shapes.executions([execution])[0], status)


def _bulk_action(request: Request) -> BulkAction:
    asked = BulkAction.read(body_and_query(request))
    if asked.is_empty:
        raise Invalid(Flaw((), "give at least one filter, such as status or since"))
    return asked


def _to_retry(wanted: ExecutionFilter, as_of: float | None) -> Selection:
    return Selection.to_retry(wanted.rows(), as_of, successes=wanted.names_an_ending)


def _to_interrupt(wanted: ExecutionFilter, as_of: float | None) -> Selection:
    return Selection.to_interrupt(wanted.rows(), as_of)


def _plan(request: Request, select: Select) -> Response:
    as_of = moments.iso(moments.now()) or ""
    selection = select(ExecutionFilter.read(query_of(request)), moment_of(as_of))
    return Response({**selection.plan(), "asOf": as_of})


def _in_bulk(request: Request, select: Select, act: Callable[[Rows], Iterable[int]]) -> Response:
    asked = _bulk_action(request)
    rows = select(asked, moment_of(asked.as_of) if asked.as_of else None).rows
    count = rows.count() if asked.dry_run else sum(act(rows))
    return Response({"count": count, "dryRun": asked.dry_run})


class Approvals(Resource):
    needs = "view_approval"

    @extend_schema(parameters=parameters(ApprovalFilter), responses=outputs.Approval)
    def list(self, request: Request) -> Response:
        """List what waits for a person, oldest first."""
        rows = Approval.objects.filter(state=Approval.State.OPEN).order_by("id")
        if execution_id := ApprovalFilter.read(filters_of(request)).execution_id:
            rows = rows.filter(execution_id=execution_id)
        return self.get_paginated_response(shapes.approvals(self.page(rows), str(request.user)))

    @extend_schema(responses=outputs.Approval)
    def retrieve(self, request: Request, id: str) -> Response:
        """Get an approval, open or not, and who answered it."""
        return Response(shapes.approvals([self.one(Approval.objects.all())], str(request.user))[0])


class Traces(Resource):
    lookup_field = "correlationId"
    lookup_value_regex = ".+"  # a client chooses it, and may put a slash in it

    @extend_schema(responses=outputs.Trace)
    def retrieve(self, request: Request, correlationId: str) -> Response:
        """Get the events and executions of one correlation id, oldest first."""
        if "\0" in correlationId or not (trace := traces.trace(correlationId)):
            raise exceptions.NotFound(f'No event has the correlation id "{correlationId}".')
        return Response(trace)
