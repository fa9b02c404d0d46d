"""Executions: what ran or was dropped, and why; interrupt and retry."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.contrib import admin, messages
from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, TextField, Value, When
from django.db.models.functions import Concat, Left, Length, Right
from django.db.models.lookups import GreaterThan
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from routesapp.admin import bulk, confirming, markup, transcripts
from routesapp.admin.controls import CONTROL, Control, Facts, Link, counted
from routesapp.admin.paging import ColumnFilter, NewestFirst, column_filter
from routesapp.admin.records import RecordAdmin, shown
from routesapp.executions import controls
from routesapp.models import Agent, Approval, Event, Execution, Reply, Route, Status, moments
from routesapp.models.executions import DROP_REASONS
from routesapp.registrar import live
from routesapp.reports import retries, shapes
from routesapp.reports.filters import NOT_SKIPPED, UNMENDED, Period
from routesapp.reports.trees import tree_of
from routesapp.runtime.budget import LIMITS
from routesapp.runtime.spent import cost_in_words, tokens_in_words

LISTED = 50  # on another object's page
END = 4000  # characters from each end of a long answer, for its summary
TURNS = 300  # of a handle tree; the trace has them all


class UnmendedFilter(ColumnFilter):
    title = parameter_name = "unmended"
    indexed = False

    def values(self) -> list[str]:
        return ["true"]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("true", "Not done, and not yet retried")]

    def where(self, value: str) -> Q:
        return UNMENDED if value == "true" else Q(pk__isnull=False)


class SkippedFilter(UnmendedFilter):
    title, parameter_name = "skipped", "hideSkipped"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("true", "Hide what recipes skipped")]

    def where(self, value: str) -> Q:
        return NOT_SKIPPED if value == "true" else Q(pk__isnull=False)


class _Executions(NewestFirst):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        _with_shapes(self.result_list)


def _for_a_list(rows: QuerySet[Execution]) -> QuerySet[Execution]:
    """An answer may be megabytes long, and its summary needs only its start and its end."""
    ends = Concat(Left("text", END), Value("\n "), Right("text", END), output_field=TextField())
    text = Case(When(GreaterThan(Length("text"), 2 * END), then=ends), default="text")
    return rows.defer("text", "tree_json").annotate(text_ends=text)


def _with_shapes(rows: list[Any]) -> list[Any]:
    """Give each row of `_for_a_list` its JSON, as `shape`."""
    for row in rows:
        row.text = row.text_ends
    for row, shape in zip(rows, shapes.executions(rows), strict=True):
        row.shape = shape
    return rows


def _batch(row: Execution) -> str | None:
    if row.batch and row.batch != row.id:
        return markup.link(markup.page_url(Execution, row.batch), markup.code(row.batch))
    return counted(row.batch_size, "event") if row.batch_size else None


@admin.register(Execution)
class ExecutionAdmin(RecordAdmin):
    page_template = "admin/patchbay/execution.html"
    nothing_yet = "Each time an event matches a route, its execution appears here."
    list_display = ("skill", "status_", "agent_and_route", "result", "spent", "created")
    list_filter = (
        column_filter("status", Status.values, ordered=True),
        column_filter("reason", [*DROP_REASONS, *LIMITS.values()], ordered=True),
        column_filter("agent", lambda: live.current().agents, ordered=True),
        column_filter("route", lambda: live.current().routes, ordered=True),
        UnmendedFilter,
        SkippedFilter,
    )
    within = staticmethod(Period.of_executions)
    search_fields = ("id", "correlation_id", "event_id", "route", "agent")
    ordered_columns = ("id", "route", "agent")
    search_help_text = "A route, an agent, or an id"
    actions = ("retry_selected", "interrupt_selected")
    controls = (
        Control("retry", "Retry", "replay", CONTROL, lambda row: row.finished_at),
        Control("interrupt", "Interrupt", "stop_circle", CONTROL, lambda row: not row.finished_at),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Execution]:
        event = Event.objects.filter(id=OuterRef("event_id"))
        return _for_a_list(Execution.objects.all()).annotate(
            topic=Subquery(event.values("topic")), event_key=Subquery(event.values("pk"))
        )

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[NewestFirst]:
        return _Executions

    @admin.display(description="status")
    def status_(self, row: Execution) -> str:
        return status_of(row)

    def agent_and_route(self, row: Execution) -> str:
        return markup.stacked(markup.named(Agent, row.agent), self.route_(row))

    def route_(self, row: Execution) -> str:
        return markup.named(Route, row.route) or markup.badge(row.routed_by)

    def topic(self, row: Any) -> str | None:
        if row.event_key is None:
            return None
        return markup.link(markup.page_url(Event, row.event_key), markup.code(row.topic))

    @admin.display(description="event and result")
    def result(self, row: Any) -> str:
        cause = format_html("{} {}", _retry_link(row.shape), row.shape["summary"])
        template = '<div>{}<span class="pb-cause" title="{}">{}</span></div>'
        return format_html(template, self.topic(row) or "", row.shape["summary"], cause)

    @admin.display(description="spend")
    def spent(self, row: Execution) -> str:
        tokens = counted(row.total_tokens, "token") if row.total_tokens else None
        return markup.stacked(self.cost_(row), tokens)

    def cost_(self, row: Execution) -> str | None:
        return cost_in_words(row.spent.shown()) if row.spent else None

    def created(self, row: Execution) -> str | None:
        return markup.exact(row.created_at)

    def facts(self, row: Execution) -> Facts:
        took = row.started_at and row.finished_at and row.finished_at - row.started_at
        first = row.retry_of
        return {
            "Status": status_of(row),
            "Agent": markup.named(Agent, row.agent),
            "Skill": row.skill,
            "Route": self.route_(row),
            "Event": self.topic(row),
            "Subject": row.subject,
            "Verdict": row.verdict,
            "Retry of": first
            and markup.link(markup.page_url(Execution, first), markup.code(first)),
            "Batch": _batch(row),
            "Created": markup.exact(row.created_at),
            "Took": took and markup.span(took),
            "Attempts": row.attempts,
            "Tokens": tokens_in_words(row.spent.shown()) if row.total_tokens else None,
            "Cost": self.cost_(row),
            "Tool calls": row.tool_calls,
            "Hop": row.hop,
            "Id": markup.code(row.id),
        }

    def links(self, request: HttpRequest, row: Execution) -> list[Link]:
        return [
            Link("Transcript", "forum", f"{markup.page_url(Execution, row.id)}?transcript=0"),
            Link("Trace", "timeline", markup.canvas_url("trace", row.correlation_id)),
            Link("Explain", "help", markup.canvas_url("explain", event=row.event_id)),
        ]

    def page(self, request: HttpRequest, row: Any) -> tuple[str, dict[str, Any]]:
        """With `?transcript=OFFSET` the transcript, which is too long to show unasked."""
        if not re.fullmatch("[0-9]{1,9}", offset := request.GET.get("transcript", "")):
            return super().page(request, row)
        panels = super().panels(request, row) | transcripts.panels(row, int(offset))
        return "admin/patchbay/transcript.html", panels

    def panels(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        tree = tree_of(row) if row.event_key else None
        turns = list(islice(_turns(tree), TURNS + 1)) if tree else []
        return {
            **super().panels(request, row),
            "kept": "\n".join(retries.kept_steps(row)),
            "held_by": shapes.executions([row])[0]["heldBy"],
            "answer": shown(row.text),
            "answer_heading": "Error" if row.status in (Status.ERROR, Status.TIMEOUT) else "Answer",
            "turns": turns[:TURNS],
            "more_turns": len(turns) > TURNS,
            "approvals": _children(Approval, row),
            "replies": _children(Reply, row),
            "executions": summaries(Execution.objects.filter(retry_of=row.id).order_by("id")),
        }

    def retry(self, request: HttpRequest, row: Execution) -> str | HttpResponse:
        preview = retries.preview(row)
        if preview["keeps"] and row.finished_at and not confirming.asked_at(request):
            return _ask_to_retry(request, row, preview)
        asked_at, again = moments.now(), controls.retry(row, by=request.user.get_username())
        outcome = retries.outcome(again, asked_at)
        started = again.created_at >= asked_at and again.status != Status.DROPPED
        (messages.success if started else messages.warning)(request, outcome)
        return markup.page_url(Execution, again.id)

    def interrupt(self, request: HttpRequest, row: Execution) -> None:
        controls.interrupt(row, by=request.user.get_username())
        messages.success(request, "Interrupted.")

    @admin.action(description="Retry selected executions", permissions=["control"])
    def retry_selected(self, request: HttpRequest, rows: QuerySet[Execution]) -> Any:
        return bulk.retry(request, rows)

    @admin.action(description="Interrupt selected executions", permissions=["control"])
    def interrupt_selected(self, request: HttpRequest, rows: QuerySet[Execution]) -> Any:
        return bulk.interrupt(request, rows)


def _ask_to_retry(request: HttpRequest, row: Any, preview: dict[str, Any]) -> HttpResponse:
    note = "A retry keeps the results of these finished steps, and does not run them again."
    more: dict[str, Any] = {"back": markup.page_url(Execution, row.id)}
    if preview["replayable"]:
        url = markup.page_url(Event, row.event_key).replace("/change/", "/replay/")
        more["instead"] = Link("Replay the event", "replay", url)
        note += " For a whole new run, replay the event through today's routes."
    steps = [markup.code(name) or "" for name in preview["keeps"]]
    return confirming.ask(request, "Retry this execution?", steps, note, "Retry", **more)


def _retry_link(shape: dict[str, Any]) -> str:
    """A link to an execution's latest retry, if it has one."""
    if not (retry := shape["retry"]):
        return ""
    badge = markup.badge(retry["status"], f"retried: {retry['status']}")
    return markup.link(markup.page_url(Execution, retry["id"]), badge)


def status_of(row: Execution) -> str:
    reason = format_html(' <span class="pb-quiet">{}</span>', row.reason) if row.reason else ""
    return format_html('<span class="pb-line">{}{}</span>', markup.badge(row.status), reason)


def summaries(rows: QuerySet[Execution], most: int = LISTED) -> list[dict[str, Any]]:
    return [
        {
            "link": markup.link(markup.page_url(Execution, row.id), row),
            "status": format_html("{}{}", _retry_link(row.shape), status_of(row)),
            "detail": markup.brief(row.shape["summary"], 120),
            "created": markup.relative(row.created_at),
        }
        for row in _with_shapes(list(_for_a_list(rows)[:most]))
    ]


def _children(model: type[Approval] | type[Reply], row: Execution) -> list[dict[str, Any]]:
    return [
        {
            "link": markup.link(markup.page_url(model, child.id), child),
            "status": markup.badge(child.state),
            "detail": markup.brief(getattr(child, "detail", ""), 120),
            "created": markup.relative(child.created_at),
        }
        for child in model.objects.filter(execution=row).order_by("-id")[:LISTED]
    ]


def _turns(handle: dict[str, Any], depth: int = 0) -> Iterator[dict[str, Any]]:
    """The tree in reading order, a row for each turn. A handle that never ran has one too."""
    for turn in handle["turns"] or [{"status": "idle"}]:
        status = markup.badge(turn["status"] or "running")
        yield {**turn, "handle": handle, "depth": depth, "status": status}
    for child in handle["children"]:
        yield from _turns(child, depth + 1)
