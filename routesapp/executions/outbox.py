"""Queues messages for the sources to send."""

from routesapp.bus import span_queue, sql
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Approval, Reply, moments
from routesapp.runtime.addresses import thread_of


def reply(execution: AdmittedExecution, key: str, kind: Reply.Kind, text: str) -> None:
    """Say something where the execution's event came from, if it is one that replies."""
    if execution.replies and execution.source and execution.reply_to:
        queue(execution.id, key, kind, execution.source, execution.reply_to, text)


def message(execution_id: str, key: str, source: str, to: str, text: str) -> str:
    """Queue what a recipe sends, and give the address of its thread."""
    queue(execution_id, key, Reply.Kind.MESSAGE, source, to, text)
    queued = Reply.objects.filter(execution_id=execution_id, key=key).values_list("id", flat=True)
    return thread_of(to, reply_id) if (reply_id := queued.first()) else to


def about(approval: Approval, kind: Reply.Kind, text: str) -> None:
    """Queue the message, or its edit, that shows an approval where its `askIn` says."""
    source, _, to = (approval.ask_in or "").partition("/")
    queue(approval.execution_id, f"{approval.key}:{kind}", kind, source, to, text, approval.id)


def queue(
    execution_id: str,
    key: str,
    kind: Reply.Kind,
    source: str,
    to: str,
    text: str,
    approval_id: str | None = None,
) -> None:
    if text.strip():
        now = moments.now()
        message = Reply(
            id=moments.new_id(),
            execution_id=execution_id,
            key=key,
            kind=kind,
            source=source,
            to=sql.storable(to),
            text=sql.storable(text),
            approval_id=approval_id,
            created_at=now,
            run_at=now,
        )
        Reply.objects.bulk_create([message], ignore_conflicts=True)
        span_queue.add("reply", [message.id])
