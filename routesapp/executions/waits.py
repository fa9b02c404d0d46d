"""What executions wait for: a person, an event or a time. All three are stored and woken alike."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction

from routesapp.bus import doorbell, sql
from routesapp.bus.headers import EventHeader
from routesapp.executions import event_waits, lifecycle
from routesapp.models import Approval, Execution, Wait, moments
from routesapp.runtime.parking import Awaited

AT_ONCE = 500  # executions woken in one transaction


def parked_for(awaited: Collection[Awaited]) -> str:
    """The kind that sums these waits up: a person, else an event, else a time."""
    kinds = {wait.kind for wait in awaited}
    return next((kind for kind in Wait.Kind.values if kind in kinds), "")


def in_words(awaited: Collection[Awaited]) -> str:
    """A sentence for the `detail` of an execution that is parked on these waits."""
    if parked_for(awaited) == Wait.Kind.PERSON:
        return "It waits for a person."
    if wanted := next((wait.wanted for wait in awaited if wait.wanted), None):
        return f"It waits for an event on {wanted}."
    first = min(awaited, key=lambda wait: wait.until)
    return first.why or f"It sleeps until {moments.iso(first.until)}."


def store(by_execution: Mapping[str, Collection[Awaited]]) -> None:
    """Replace all that these executions are known to wait for."""
    forget(list(by_execution))
    now = moments.now()
    Wait.objects.bulk_create(
        Wait(
            execution_id=id_,
            key=wait.key,
            kind=wait.kind,
            stored_at=now,
            due_at=wait.until,
            **(event_waits.columns_of(wait.wanted) if wait.wanted else {}),
        )
        for id_, awaited in by_execution.items()
        for wait in awaited
    )


def park(by_execution: Mapping[str, Collection[Awaited]]) -> None:
    """Store the waits of executions that have just parked. Wake any whose wait is over already."""
    if any(wait.wanted for awaited in by_execution.values() for wait in awaited):
        sql.lock_counters()  # see wake_for_events
    store(by_execution)
    wake([id_ for id_, awaited in by_execution.items() if _one_is_over(id_, awaited)])


def _one_is_over(execution_id: str, awaited: Collection[Awaited]) -> bool:
    if any(event_waits.earliest(execution_id, wait) for wait in awaited if wait.wanted):
        return True
    asked = [wait.key for wait in awaited if wait.kind == Wait.Kind.PERSON]
    approvals = Approval.objects.filter(execution_id=execution_id, key__in=asked)
    return bool(asked) and approvals.exclude(state=Approval.State.OPEN).exists()


def lock(ids: Sequence[str]) -> None:
    """Take the executions' rows before ending a wait, so that one which is parking sees the end."""
    Execution.objects.filter(id__in=ids).update(unannounced=True)


def wake(ids: Sequence[str]) -> None:
    """Queue those of these executions that are parked. Each stores its waits anew when it runs."""
    if woken := lifecycle.wake(ids, moments.now()):
        forget(woken)
        transaction.on_commit(doorbell.ring)


def wake_for_events(events: Sequence[EventHeader]) -> None:
    """Wake the parked executions that wait for any of these events, as they are routed.

    Under the lock, an execution that is parking on another node either has its waits found here,
    or finds these events itself.
    """
    if givable := [(e.topic, e.subject) for e in events if not (e.own or e.refusal)]:
        sql.lock_counters()
        wake(list({id_: None for id_, _ in event_waits.waiting_for(givable)}))


def wake_due(now: float) -> None:
    """End the waits whose time is up."""
    select = f"SELECT execution_id FROM routesapp_wait WHERE due_at <= %s LIMIT {AT_ONCE}"
    if ids := [id_ for (id_,) in sql.query(select, [now])]:
        lock(ids)
        Wait.objects.filter(execution__in=ids, due_at__lte=now).delete()
        wake(ids)


def forget(ids: Sequence[str]) -> None:
    sql.query_in("DELETE FROM routesapp_wait WHERE execution_id IN ({})", ids)
