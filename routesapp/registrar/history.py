"""Recording changes: a row for people, and an event for routes."""

import difflib
from collections.abc import Sequence

from routesapp.bus.publish import NewEvent, encode, publish
from routesapp.bus.sql import storable
from routesapp.config.kinds import AGENT, FileKind
from routesapp.models import Change, moments
from routesapp.registrar import leftovers


def change(
    kind: FileKind, name: str, file: str, before: str | None, after: str | None, by: str
) -> Change:
    """An unsaved change from one text to another. None is no file."""
    diff = difflib.unified_diff(
        _lines(before),
        _lines(after),
        "/dev/null" if before is None else f"a/{file}",
        "/dev/null" if after is None else f"b/{file}",
        lineterm="",
    )
    return Change(
        at=moments.now(),
        kind=kind.noun,
        name=name,
        action="created" if before is None else "removed" if after is None else "updated",
        by=storable(by),
        file=file,
        diff=storable("".join(f"{line}\n" for line in diff)),
    )


def record(changes: Sequence[Change]) -> None:
    """Store changes and publish their events, in the caller's transaction."""
    for each in changes:
        if (each.kind, each.action, each.renamed_from) == (AGENT.noun, "created", None):
            leftovers.start_afresh(each)
    if changes:
        Change.objects.bulk_create(changes)
        publish(*map(_event, changes))


def latest() -> int | None:
    return Change.objects.values_list("id", flat=True).first()


def _event(change: Change) -> NewEvent:
    verb = "remove" if change.action == "removed" else "upsert"
    payload = {key: getattr(change, key) for key in ("name", "action", "by", "file", "diff")}
    return NewEvent(
        f"command.{change.kind}.{verb}",
        encode({"content": f"{change}\n\n{change.diff}", **payload}),
    )


def _lines(text: str | None) -> list[str]:
    return (text or "").removeprefix("\ufeff").splitlines()
