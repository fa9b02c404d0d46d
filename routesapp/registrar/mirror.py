"""Files to rows. It writes in bulk, which sends no signal, so it never causes a write of a file."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import QuerySet

from routesapp.bus import sql
from routesapp.config.files import File
from routesapp.config.kinds import CHANNELS, POLICY, FileKind
from routesapp.config.workspace import Reading
from routesapp.models import Change, LastGood
from routesapp.models.wiring import WIRING, Wiring
from routesapp.registrar import history


def recall(kind: FileKind, path: str) -> str | None:
    """The last good text of a file."""
    if kind in WIRING:
        return WIRING[kind].objects.filter(file=path).values_list("text", flat=True).first()
    return LastGood.objects.filter(noun=kind.noun).values_list("text", flat=True).first()


def mirror(reading: Reading) -> None:
    """Make the rows say what the files say. The caller holds a transaction and the lock."""
    problems = defaultdict(list)
    for problem in reading.problems:
        problems[problem.file].append(str(problem))
    by_file = {path: "\n".join(lines) for path, lines in problems.items()}
    kept = dict(LastGood.objects.values_list("noun", "text"))
    for kind, model in WIRING.items():
        files = reading.live[kind]
        rows, gone = _differences(model, files, by_file)
        if kept:  # otherwise this is the first import, which changes nothing
            history.record(_changes(model, rows, gone))
        _store(model, rows, gone)
    for kind in (CHANNELS, POLICY):
        file = reading.live[kind].get(kind.noun)
        text = file.good.text if file and file.good else None
        if (kind.noun, text) not in kept.items():
            LastGood(noun=kind.noun, text=text).save()


def _differences(
    model: type[Wiring], files: Mapping[str, File], problems: Mapping[str, str]
) -> tuple[list[Wiring], list[str]]:
    """The rows to write, and the names to delete."""
    stored = set(model.objects.order_by().values_list("name", "file", "file_hash", "problem"))
    rows = []
    for name, file in files.items():
        problem = problems.get(file.path, "")
        if file.good and (name, file.path, file.hash, problem) not in stored:
            row = model(file=file.path, file_hash=file.hash, text=file.good.text, problem=problem)
            row.broken = bool(file.errors)
            row.describe(file.good.spec)
            rows.append(row)
    return rows, sorted({name for name, *_ in stored} - files.keys())


def _changes(model: type[Wiring], rows: list[Wiring], gone: list[str]) -> list[Change]:
    old = model.objects.in_bulk([*gone, *(row.name for row in rows)], field_name="name")
    texts = {name: row.text for name, row in old.items()}
    steps = [(name, old[name].file, None) for name in gone] + [
        (row.name, row.file, row.text) for row in rows if row.text != texts.get(row.name)
    ]
    return [
        history.change(model.file_kind, name, file, texts.get(name), text, Change.BY_FILE)
        for name, file, text in steps
    ]


def _store(model: type[Wiring], rows: list[Wiring], gone: list[str]) -> None:
    sql.query_in(f"DELETE FROM {model._meta.db_table} WHERE name IN ({{}})", gone)
    unguarded: QuerySet[Wiring] = QuerySet(model)
    unguarded.bulk_create(
        rows,
        batch_size=sql.ROWS_PER_STATEMENT,
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=[field.name for field in model._meta.fields if not field.unique],
    )
