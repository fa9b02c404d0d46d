"""The one way in which admin, the API and the commands save or delete a route, agent or source.

`plan_save` and `plan_delete` change nothing, so a face can show the plan and ask first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from routesapp.config.kinds import AGENT, SOURCE, FileKind
from routesapp.executions import renames
from routesapp.models.wiring import WIRING, Wiring
from routesapp.registrar import edits, live
from routesapp.registrar.lock import workspace_lock
from routesapp.rewiring import agents, sources
from routesapp.rewiring.plans import Plan


def plan_save(row: Wiring) -> Plan:
    """What saving the row would do besides. Raises the EditError that `save` would."""
    old, new = _as_it_runs(row), edits.check(row).spec
    if old and row.file_kind is AGENT:
        return agents.plan(live.current(), old, new)
    if old and row.file_kind is SOURCE:
        return sources.plan(live.current(), old, new)
    return Plan()


def plan_delete(row: Wiring) -> Plan:
    if (old := _as_it_runs(row)) and row.file_kind is AGENT:
        return agents.plan(live.current(), old, None)
    if old and row.file_kind is SOURCE:
        return sources.plan(live.current(), old, None)
    return Plan()


def save(row: Wiring, by: str) -> Plan:
    """Write the row's file. If that renames it, all that can follow does, in one transaction."""
    with _all_or_nothing():
        plan, old_name = plan_save(row), None if row._state.adding else row.name
        row.editing(by, row.seen_hash).save()
        if old_name not in (None, row.name):
            for (kind, name), document in plan.documents.items():
                _rewrite(row, kind, name, document)
            renames.FOLLOW[row.file_kind.noun](str(old_name), row.name)
    return plan


def delete(row: Wiring, by: str) -> Plan:
    with _all_or_nothing():
        plan = plan_delete(row)
        row.editing(by).delete()
        if row.file_kind is AGENT:
            renames.drop_waiting_work(row.name)
    return plan


def _as_it_runs(row: Wiring) -> Any:
    """The live spec under the row's stored name. None for a new row, and for a route."""
    snapshot = live.current()
    specs: dict[FileKind, Any] = {AGENT: snapshot.agents, SOURCE: snapshot.sources}
    return None if row._state.adding else specs.get(row.file_kind, {}).get(row.name)


def _rewrite(renamed: Wiring, kind: FileKind, name: str, document: dict[str, Any]) -> None:
    if kind not in WIRING:
        return edits.save_single_file(kind, document)
    row = WIRING[kind].objects.get(name=name)
    row.document = document
    row.editing(renamed.edited_by).save()
    if type(row) is type(renamed) and row.pk == renamed.pk:  # it names itself, as in its own team
        renamed.refresh_from_db()
    return None


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    with transaction.atomic(), workspace_lock():
        yield
