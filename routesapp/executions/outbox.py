"""Queues messages for the sources to send."""

from routesapp.bus import sql
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Reply, moments


def reply(execution: AdmittedExecution, key: str, kind: Reply.Kind, text: str) -> None:
    """Say something where the execution's event came from, if it is one that replies."""
    if execution.replies and execution.source and execution.reply_to:
        queue(execution.id, key, kind, execution.source, execution.reply_to, text)


def queue(execution_id: str, key: str, kind: Reply.Kind, source: str, to: str, text: str) -> None:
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
            created_at=now,
            run_at=now,
        )
        Reply.objects.bulk_create([message], ignore_conflicts=True)
