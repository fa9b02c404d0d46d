"""Rows to files: what happens when a route, agent or source is saved or deleted.

`routesapp.models.wiring` shows how to make an edit.
"""

import os
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models.signals import pre_delete, pre_save

from routesapp.config import documents, editing, kinds, reading, writing
from routesapp.config.agents import AgentSpec
from routesapp.config.errors import DiskError, Exists, Flaw, Invalid, ReadOnly, Stale
from routesapp.config.files import digest
from routesapp.models.wiring import WIRING, Wiring
from routesapp.registrar import history, live, staging
from routesapp.registrar.lock import workspace_lock


class Planned(NamedTuple):
    """The file that a save would leave."""

    file: str
    text: str
    spec: Any


def connect() -> None:
    for model in WIRING.values():
        pre_save.connect(_on_save, model)
        pre_delete.connect(_on_delete, model)


def check(row: Wiring) -> Planned:
    """What saving the row would write, or the EditError that it would raise. Changes nothing."""
    _require_writable()
    kind, spec = row.file_kind, row.spec
    if row._state.adding:
        old, file = None, _free_file(row, spec.name, ".yaml")
        text = writing.block(documents.revise(None, spec))
    else:
        before, old = _version_on_disk(row)
        file = row.file
        if spec.name != old.name:
            file = _free_file(row, spec.name, PurePosixPath(file).suffix)
        text = _rewritten(before, old, spec)
    _refuse_new_programs(old, spec)
    return Planned(file, text, _read_back(kind, file, text, spec))


def save_single_file(kind: kinds.FileKind, document: kinds.Document) -> None:
    """Change channels.yaml or policy.yaml, which have no row. The caller holds a transaction."""
    _require_writable()
    with workspace_lock():
        file = live.files(kind)[kind.noun]
        if not file.good or file.errors or staging.content(file.path) != file.content:
            raise Stale(f"{file.path} has just been changed; try again")
        old, new = file.good.spec, documents.validate(kind, document)
        text = editing.rewrite(file.good.text, documents.dump(old), documents.revise(old, new))
        _read_back(kind, file.path, text, new)
        staging.stage(file.path, text.encode(), None, live.refresh)


def _read_back(kind: kinds.FileKind, file: str, text: str, meant: Any) -> Any:
    written, _ = documents.read(kind, reading.decode(text.encode()), PurePosixPath(file).stem)
    if written != meant:
        raise Invalid(Flaw((), f"this change cannot be made to {file} as it is laid out; edit it"))
    return written


def _rewritten(text: str, old: Any, new: Any) -> str:
    before = documents.dump(old)
    if reading.parse(text).data.get("name") is None:  # then the file's name gives it, as before
        before["name"] = new.name
    return editing.rewrite(text, before, documents.revise(old, new))


def _on_save(instance: Wiring, **_: Any) -> None:
    row, kind, by = instance, instance.file_kind, instance.edited_by
    with workspace_lock():
        file, text, spec = check(row)
        content = text.encode()
        before = None if row._state.adding else _version_on_disk(row)
        if before is None or text != before[0] or file != row.file:
            moved = before is not None and file != row.file
            staging.stage(file, content, row.file if moved else None, live.refresh)
            if before and spec.name != before[1].name:
                removed = history.change(kind, before[1].name, row.file, before[0], None, by)
                created = history.change(kind, spec.name, file, None, text, by)
                created.renamed_from = removed.name
                history.record([removed, created])
            else:
                old_text = before[0] if before else None
                history.record([history.change(kind, spec.name, file, old_text, text, by)])
    row.describe(spec)
    row.file, row.file_hash, row.text, row.seen_hash = file, digest(content), text, None


def _on_delete(instance: Wiring, **_: Any) -> None:
    row = instance
    _require_writable()
    with workspace_lock():
        text = _unchanged_content(row).decode(errors="backslashreplace")  # it may be broken
        staging.stage(row.file, None, None, live.refresh)
        change = history.change(row.file_kind, row.name, row.file, text, None, row.edited_by)
        history.record([change])


def _require_writable() -> None:
    if settings.PATCHBAY_WORKSPACE_READONLY:
        raise ReadOnly(
            "the workspace is read-only (PATCHBAY_WORKSPACE_READONLY); "
            "change the files where they are deployed from"
        )
    if not os.path.isdir(settings.PATCHBAY_WORKSPACE):
        raise DiskError(f"the workspace folder {settings.PATCHBAY_WORKSPACE} is missing")


def _unchanged_content(row: Wiring) -> bytes:
    content = staging.content(row.file)
    if content is None:
        raise Stale(f"{row.file} has been removed since it was opened")
    if digest(content) != (row.file_hash if row.seen_hash is None else row.seen_hash):
        raise Stale(f"{row.file} has changed since it was opened; reload it and edit again")
    return content


def _version_on_disk(row: Wiring) -> tuple[str, Any]:
    """A broken file is somebody's unfinished work, which a save would overwrite."""
    try:
        text = reading.decode(_unchanged_content(row))
        return text, documents.read(row.file_kind, text, PurePosixPath(row.file).stem)[0]
    except Invalid as error:
        flaw = error.flaws[0]
        raise Stale(f"mend or delete the file first: {row.file}:{flaw.line}: {flaw}") from None


def _free_file(row: Wiring, name: str, suffix: str) -> str:
    """The file for a new name. Letter case is ignored, as some file systems ignore it."""
    kind = row.file_kind
    if kinds.stem(name + suffix) != name:
        raise Invalid(Flaw(("name",), 'cannot end in ".example", as such files are not read'))
    folder = Path(settings.PATCHBAY_WORKSPACE) / kind.folder
    claims = [
        *((other, file.path) for other, file in live.rescan().live.get(kind, {}).items()),
        *((kinds.stem(path.name), f"{kind.folder}/{path.name}") for path in folder.glob("*")),
    ]
    for other, file in claims:
        taken = other and other.lower() == name.lower() and staging.content(file) is not None
        if taken and file != row.file:
            raise Exists(_taken(name, other, file))
    rows = type(row).objects.filter(name__iexact=name).exclude(pk=row.pk)
    for other, file in rows.values_list("name", "file"):
        raise Exists(_taken(name, other, file))
    return f"{kind.folder}/{name}{suffix}"


def _taken(name: str, other: str | None, file: str) -> str:
    if name == other:
        return f'the name "{name}" is taken by {file}'
    return f'the name "{name}" differs only in letter case from "{other}" in {file}'


def _refuse_new_programs(old: Any, new: Any) -> None:
    """Whoever can set an agent's command can run any program, so that takes access to the files."""
    if not isinstance(new, AgentSpec):
        return
    unset = type(new).model_construct(name=new.name, kind=new.kind)  # the rest at their defaults
    before = [value for _, value in (old if type(old) is type(new) else unset).file_only_values()]
    for key, value in new.file_only_values():
        if value not in before:
            message = "this runs a program, so it can be set or changed only in the agent's file"
            raise Invalid(Flaw(key, message))
