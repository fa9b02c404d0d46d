"""Approvals: what waits for a person."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.db.models.functions import Substr
from django.http import HttpRequest
from django.utils.html import strip_tags
from django.utils.safestring import mark_safe

from routesapp.admin import markup
from routesapp.admin.controls import Control, Facts, Link
from routesapp.admin.frame import may_view
from routesapp.admin.paging import column_filter
from routesapp.admin.records import RecordAdmin
from routesapp.executions import approvals
from routesapp.models import Agent, Approval, Execution, Route, moments
from routesapp.models.access import TO_ANSWER
from routesapp.registrar import live
from routesapp.reports import shapes
from routesapp.reports.legible import question_of, visible
from routesapp.reports.retries import kept_steps

_ANSWER = tuple(f"routesapp.{codename}" for codename in TO_ANSWER)
_STAKES: dict[str, str] = {
    Approval.Kind.QUESTION: "The agent has a question. It goes on with your answer.",
    Approval.Kind.ASK: "A recipe asks before it goes on.",
    Approval.Kind.SKILL: "This skill is destructive. Approving allows one call, with this input.",
    Approval.Kind.VERDICT: "This verdict is destructive. Nothing sees the answer until approved.",
    Approval.Kind.TOOL: "This tool needs approval. Approving allows one call, with this input.",
}


def _is_open(row: Approval) -> bool:
    return row.state == Approval.State.OPEN and row.expires_at > moments.now()


@admin.register(Approval)
class ApprovalAdmin(RecordAdmin):
    page_template = "admin/patchbay/approval.html"
    nothing_yet = "Questions from agents, and destructive steps, wait here for a person."
    list_display = ("question", "state_", "agent", "skill", "subject", "input_", "asked")
    list_filter = (
        column_filter("state", Approval.State.values),
        column_filter("kind", Approval.Kind.values, indexed=False),
        column_filter("agent", lambda: live.current().agents, indexed=False),
    )
    search_fields = ("id", "execution_id")
    search_help_text = "An approval's or an execution's id"
    actions = None  # each is read, and decided, on its own
    controls = (
        Control("approve", "Approve", "check", _ANSWER, _is_open),
        Control("reject", "Reject", "close", _ANSWER, _is_open),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Approval]:
        return Approval.objects.defer("input").annotate(
            input_start=Substr("input", 1, 100), subject_of=F("execution__subject")
        )

    def question(self, row: Approval) -> str:
        return markup.brief(question_of(row)) or "(no text)"

    @admin.display(description="state")
    def state_(self, row: Approval) -> str:
        overdue = row.state == Approval.State.OPEN and not _is_open(row)
        return markup.badge("expired" if overdue else row.state)

    @admin.display(description="input")
    def input_(self, row: Any) -> str:
        return markup.brief(visible(row.input_start), 60)

    def subject(self, row: Any) -> str:
        return markup.brief(row.subject_of or "", 40)

    def asked(self, row: Approval) -> str | None:
        return markup.relative(row.created_at)

    def facts(self, row: Approval) -> Facts:
        execution = markup.page_url(Execution, row.execution_id)
        [context] = shapes.approvals([row])
        return {
            "State": self.state_(row),
            "Agent": markup.named(Agent, row.agent),
            "Skill": row.skill,
            "Subject": visible(context["subject"] or ""),
            "Topic": markup.code(context["topic"]),
            "Cause": context["cause"],
            "Route": markup.named(Route, context["route"]),
            "Actor": context["actor"],
            "Approvers": ", ".join(context["approvers"]),
            "No such approver": ", ".join(context["unknownApprovers"]),
            "Started by": ", ".join(context["starters"]),
            "Asked in": row.ask_in,
            "Asked": markup.exact(row.created_at),
            "Expires": _is_open(row) and markup.relative(row.expires_at),
            "Answered by": row.answered_by,
            "Answered": row.answered_by and markup.exact(row.answered_at),
            "Execution": markup.link(execution, markup.code(row.execution_id)),
        }

    def links(self, request: HttpRequest, row: Approval) -> list[Link]:
        if not may_view(request, Route):
            return []
        return [Link("Trace", "timeline", markup.canvas_url("trace", row.execution.correlation_id))]

    def panels(self, request: HttpRequest, row: Approval) -> dict[str, Any]:
        panels = super().panels(request, row)
        decisions = panels.pop("controls")  # they go below what is being approved
        panels["kept"] = ", ".join(kept_steps(row.execution))
        for label, model in (("Agent", Agent), ("Route", Route), ("Execution", Execution)):
            if label in panels["facts"] and not may_view(request, model):
                panels["facts"][label] = mark_safe(strip_tags(panels["facts"][label]))  # no link
        refusal = decisions and approvals.refusal(row, request.user.get_username())
        panels |= {"may_decide": bool(decisions) and not refusal, "refusal": refusal}
        panels |= {"question": visible(question_of(row)), "input": visible(row.input)}
        return {**panels, "stakes": _STAKES.get(row.kind)}

    def approve(self, request: HttpRequest, row: Approval) -> None:
        _answer(request, row, approved=True)

    def reject(self, request: HttpRequest, row: Approval) -> None:
        _answer(request, row, approved=False)


def _answer(request: HttpRequest, row: Approval, approved: bool) -> None:
    text = request.POST.get("text", "").replace("\r\n", "\n")
    by = request.user.get_username()
    approvals.answer(row.execution_id, row.id, approved=approved, text=text, by=by)
    messages.success(request, "Approved." if approved else "Rejected.")
