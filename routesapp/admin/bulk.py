"""Retrying and interrupting many executions. Each says how many, of which status, and asks."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from django.contrib import messages
from django.forms import BooleanField
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from routesapp.admin import confirming, markup
from routesapp.admin.controls import counted
from routesapp.executions import controls
from routesapp.reports.bulk import Rows, Selection

MOST_AT_ONCE = 10_000


def retry(request: HttpRequest, rows: Rows) -> HttpResponse | None:
    """Ticking rows is like naming them to the command, and "Select all" like giving it filters."""
    ticked = not BooleanField().to_python(request.POST.get("select_across"))
    successes = ticked or bool(request.GET.get("status") or request.GET.get("reason"))
    selection = Selection.to_retry(rows, confirming.asked_at(request), successes=successes)
    act = partial(controls.retry_all, by=request.user.get_username())
    return _ask_or_act(request, selection, act, "Retry", "Retried")


def interrupt(request: HttpRequest, rows: Rows) -> HttpResponse | None:
    selection = Selection.to_interrupt(rows, confirming.asked_at(request))
    act = partial(controls.interrupt_all, by=request.user.get_username())
    return _ask_or_act(request, selection, act, "Interrupt", "Interrupted")


def _ask_or_act(
    request: HttpRequest,
    selection: Selection,
    act: Callable[[Rows], Iterator[int]],
    verb: str,
    done: str,
) -> HttpResponse | None:
    if confirming.asked_at(request):
        _report(request, act(selection.rows), done)
        return None
    if not (plan := selection.plan())["count"]:
        messages.warning(request, f"None of these can be {done.lower()}. {selection.note}")
        return None
    lines = [
        format_html("{} {}", f"{count:,}", markup.badge(status))
        for status, count in plan["byStatus"].items()
    ]
    title = f"{verb} {counted(plan['count'], 'execution')}?"
    return confirming.ask(request, title, lines, selection.note, f"{verb} {plan['count']:,}")


def _report(request: HttpRequest, chunks: Iterator[int], done: str) -> None:
    count = sum(islice(chunks, MOST_AT_ONCE // controls.CHUNK))
    said = f"{done} {counted(count, 'execution')}."
    if count >= MOST_AT_ONCE:
        messages.warning(request, f"{said} That is the most at once; repeat it for the rest.")
    else:
        messages.success(request, said)
