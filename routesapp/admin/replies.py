"""Replies: messages on their way out through a source."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Substr
from django.http import HttpRequest, HttpResponse

from routesapp.admin import confirming, markup
from routesapp.admin.bulk import MOST_AT_ONCE
from routesapp.admin.controls import CONTROL, Control, Facts, Link, counted
from routesapp.admin.paging import column_filter
from routesapp.admin.records import RecordAdmin, shown
from routesapp.models import Execution, Reply, Source
from routesapp.registrar import live
from routesapp.sources import replies


@admin.register(Reply)
class ReplyAdmin(RecordAdmin):
    page_template = "admin/patchbay/reply.html"
    nothing_yet = "Answers that go back to GitHub or Slack appear here."
    list_display = ("to", "state_", "source_", "kind", "message", "created")
    list_filter = (
        column_filter("state", Reply.State.values),
        column_filter("source", lambda: live.current().sources, indexed=False),
    )
    search_fields = ("id", "execution_id")
    search_help_text = "A reply's or an execution's id"
    actions = ("retry_selected", "cancel_selected")
    controls = (
        Control("retry", "Retry", "replay", CONTROL, lambda r: r.state == "failed"),
        Control("cancel", "Cancel", "cancel", CONTROL, lambda r: r.state == "queued"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Reply]:
        return Reply.objects.defer("text").annotate(text_start=Substr("text", 1, 100))

    @admin.display(description="state")
    def state_(self, row: Reply) -> str:
        return markup.badge(row.state)

    @admin.display(description="source")
    def source_(self, row: Reply) -> str | None:
        return markup.named(Source, row.source)

    def message(self, row: Any) -> str:
        return markup.brief(row.text_start, 60)

    def created(self, row: Reply) -> str | None:
        return markup.exact(row.created_at)

    def facts(self, row: Reply) -> Facts:
        execution = markup.page_url(Execution, row.execution_id)
        on_the_web = row.url.startswith(("https://", "http://"))
        return {
            "State": self.state_(row),
            "Source": self.source_(row),
            "To": markup.link(row.url, row.to) if on_the_web else row.to,
            "Kind": row.kind,
            "Attempts": row.attempts,
            "Next attempt": not row.finished_at and markup.relative(row.run_at),
            "Created": markup.exact(row.created_at),
            "Execution": markup.link(execution, markup.code(row.execution_id)),
        }

    def links(self, request: HttpRequest, row: Reply) -> list[Link]:
        return [Link("Trace", "timeline", markup.canvas_url("trace", row.execution.correlation_id))]

    def panels(self, request: HttpRequest, row: Reply) -> dict[str, Any]:
        return {**super().panels(request, row), "text": shown(row.text)}

    def retry(self, request: HttpRequest, row: Reply) -> None:
        replies.retry(row.id)
        messages.success(request, "Queued again.")

    @admin.action(description="Retry selected failed replies", permissions=["control"])
    def retry_selected(self, request: HttpRequest, rows: QuerySet[Reply]) -> HttpResponse | None:
        failed = rows.filter(state=Reply.State.FAILED)
        if not (asked_at := confirming.asked_at(request)):
            count = failed[:MOST_AT_ONCE].count()
            title = f"Send {counted(count, 'failed reply', 'failed replies')} again?"
            note = "Those that have not failed are left out."
            return confirming.ask(request, title, [], note, f"Retry {count:,}")
        with transaction.atomic():
            counted_then = failed.filter(finished_at__lte=asked_at).select_for_update()
            ids = list(counted_then.values_list("id", flat=True)[:MOST_AT_ONCE])
            for id_ in ids:
                replies.retry(id_)
        messages.success(request, f"Queued {counted(len(ids), 'reply', 'replies')} again.")
        return None

    def cancel(self, request: HttpRequest, row: Reply) -> None:
        messages.success(request, replies.cancel(row.id, by=request.user.get_username()).detail)

    @admin.action(description="Cancel selected queued replies", permissions=["control"])
    def cancel_selected(self, request: HttpRequest, rows: QuerySet[Reply]) -> HttpResponse | None:
        queued = rows.filter(state=Reply.State.QUEUED)
        if not (asked_at := confirming.asked_at(request)):
            count = queued.count()
            title = f"Cancel {counted(count, 'queued reply', 'queued replies')}?"
            note = "They will not be posted. Those that are not queued are left out."
            return confirming.ask(request, title, [], note, f"Withdraw {count:,}")
        counted_then = Reply.objects.filter(id__in=queued.values("id"), created_at__lte=asked_at)
        count = replies.cancel_all(counted_then, by=request.user.get_username())
        messages.success(request, f"Cancelled {counted(count, 'reply', 'replies')}.")
        return None
