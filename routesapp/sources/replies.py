"""The queue of replies: which goes next, and what became of it."""

from collections.abc import Collection

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Concat, Left, StrIndex

from routesapp.bus import span_queue, sql
from routesapp.executions.approvals import Conflict
from routesapp.models import Reply, moments
from routesapp.sources.outbound import LANDING
from routesapp.sources.protocol import Landed


def retry(reply_id: str) -> Reply:
    """Queue a failed reply again. Raises Reply.DoesNotExist, or Conflict if it has not failed."""
    named = Reply.objects.filter(id=sql.storable(reply_id))
    queued = named.filter(state=Reply.State.FAILED).update(
        state=Reply.State.QUEUED, run_at=moments.now(), finished_at=None, detail=""
    )
    reply = named.get()
    if not queued:
        raise Conflict(f"Only a failed reply can be retried, and this one is {reply.state}.")
    span_queue.add("reply", [reply.id])
    return reply


def cancel(reply_id: str, by: str) -> Reply:
    """Withdraw a queued reply. Raises Reply.DoesNotExist, or Conflict if it is not queued."""
    named = Reply.objects.filter(id=sql.storable(reply_id))
    cancelled, reply = cancel_all(named, by), named.get()
    if not cancelled:
        raise Conflict(f"Only a queued reply can be cancelled, and this one is {reply.state}.")
    return reply


def cancel_all(rows: QuerySet[Reply], by: str) -> int:
    """Withdraw those that are queued, and say how many. One that is landing still becomes sent."""
    said = sql.storable(f"{by} cancelled it.")
    detail = Case(
        When(~Q(url=""), then=Value(f"{said} Its first part had been posted.")),
        When(attempts__gt=0, then=Value(f"{said} An earlier attempt may have posted it.")),
        default=Value(said),
        output_field=TextField(),
    )
    return rows.filter(finished_at__isnull=True).update(
        state=Reply.State.CANCELLED, detail=detail, finished_at=moments.now()
    )


def _waiting() -> QuerySet[Reply]:
    return Reply.objects.filter(finished_at__isnull=True)


def waiting_sources() -> list[str]:
    """One step through the index for each source, however long its queue."""
    names = [""]
    following = "SELECT MIN(source) FROM routesapp_reply WHERE finished_at IS NULL AND source > %s"
    while name := sql.query(following, names[-1:])[0][0]:
        names.append(name)
    return names[1:]


def next_due(source: str, except_lanes: Collection[str] = ()) -> Reply | None:
    """The reply that has been due longest, of those that are first in line for their address.

    A lane is the part of an address before its first "/".
    """
    theirs = _waiting().filter(source=source)
    earlier = theirs.filter(to=OuterRef("to"), id__lt=OuterRef("id"))
    slash = StrIndex(Concat("to", Value("/"), output_field=TextField()), Value("/"))
    others = theirs.alias(lane=Left("to", slash - 1)).exclude(lane__in=except_lanes)
    due = others.filter(~Exists(earlier), run_at__lte=moments.now())
    return due.order_by("run_at", "id").first()


def claim(reply: Reply) -> bool:
    """Count an attempt before it is made. False if another node has just done so."""
    unchanged = _waiting().filter(id=reply.id, attempts=reply.attempts)
    return bool(unchanged.update(attempts=F("attempts") + 1, run_at=moments.now() + LANDING))


def postpone(reply: Reply, run_at: float, why: str) -> None:
    """Those behind it move too, so that looking for the next reply does not pass over them."""
    line = _waiting().filter(source=reply.source, to=reply.to)
    line.filter(id=reply.id).update(run_at=run_at, detail=sql.storable(why))
    line.filter(id__gt=reply.id).update(run_at=run_at, detail="An earlier reply goes first.")


def make_due(created_after: float = 0.0) -> None:
    """End the wait of the queued replies that were created after this time."""
    now = moments.now()
    _waiting().filter(run_at__gt=now, created_at__gt=created_after).update(run_at=now)


def explain_wait(source: str, why: str) -> None:
    """Give a reason to each of the source's waiting replies that has none."""
    _waiting().filter(source=source, detail="").update(detail=why)


def sent_times(source: str, count: int) -> list[float]:
    """When the source's latest replies were sent."""
    sent = Reply.objects.filter(state=Reply.State.SENT, source=source).order_by("-id")
    return [time for time in sent.values_list("finished_at", flat=True)[:count] if time]


def mark_begun(reply: Reply, landed: Landed) -> None:
    """One part has landed. The next is due at once, and this was no failed attempt."""
    _waiting().filter(id=reply.id).update(
        **_where(reply, landed),
        attempts=reply.attempts,
        run_at=moments.now(),
        detail="It is being posted in parts.",
    )


def mark_sent(reply: Reply, landed: Landed) -> None:
    Reply.objects.filter(id=reply.id).update(
        state=Reply.State.SENT, detail="", finished_at=moments.now(), **_where(reply, landed)
    )


def _where(reply: Reply, landed: Landed) -> dict[str, str | None]:
    first = reply.posted_as or landed.posted_as
    return {"url": sql.storable(landed.url), "posted_as": first and sql.storable(first)}


def mark_failed(reply: Reply, why: str) -> None:
    _waiting().filter(id=reply.id).update(
        state=Reply.State.FAILED, detail=sql.storable(why), finished_at=moments.now()
    )
