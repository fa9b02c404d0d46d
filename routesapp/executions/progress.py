"""What a run has learnt since it last wrote, and how that is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from routesapp.bus import sql
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.spending import Charge
from routesapp.models import Checkpoint
from routesapp.runtime.entries import Entry, encode


@dataclass(slots=True)
class Progress:
    """What a run has learnt since it last wrote."""

    entries: list[Entry] = field(default_factory=list)
    charges: list[Charge] = field(default_factory=list)  # stored even if the claim has passed on
    finished_turns: list[str] = field(default_factory=list)  # whose checkpoints can go


def store(runs: Sequence[tuple[AdmittedExecution, Progress]]) -> None:
    entries = {}
    for work, progress in runs:
        for entry in progress.entries:
            entries[work.id, entry.key] = entry
        if progress.finished_turns:
            Checkpoint.objects.filter(execution=work.id, turn__in=progress.finished_turns).delete()
    sql.query_rows(
        'INSERT INTO routesapp_journalentry (execution_id, "key", entry_json) VALUES {}'
        ' ON CONFLICT (execution_id, "key") DO UPDATE SET entry_json = excluded.entry_json',
        [(id_, key, encode(entry)) for (id_, key), entry in entries.items()],
    )
