"""What a run has learnt since it last wrote, and how that is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from routesapp.agents.redaction import spellings
from routesapp.bus import sql
from routesapp.executions import called
from routesapp.executions.admitted import AdmittedExecution
from routesapp.executions.spending import Charge
from routesapp.models import Checkpoint
from routesapp.registrar import live
from routesapp.runtime.entries import Entry, digest_of, encode

QUOTED_SECRET = "secret:"  # how the key starts of a note that names a credential in the journal


@dataclass(slots=True)
class Progress:
    """What a run has learnt since it last wrote."""

    entries: list[Entry] = field(default_factory=list)
    charges: list[Charge] = field(default_factory=list)  # stored even if the claim has passed on
    finished_turns: list[str] = field(default_factory=list)  # whose checkpoints can go
    child_turns: list[called.Called] = field(default_factory=list)


def store(runs: Sequence[tuple[AdmittedExecution, Progress]]) -> None:
    entries = {}
    for work, progress in runs:
        for entry in progress.entries:
            entries[work.id, entry.key] = encode(entry)
        if progress.finished_turns:
            Checkpoint.objects.filter(execution=work.id, turn__in=progress.finished_turns).delete()
    sql.query_rows(
        'INSERT INTO routesapp_journalentry (execution_id, "key", entry_json) VALUES {}'
        ' ON CONFLICT (execution_id, "key") DO UPDATE SET entry_json = excluded.entry_json',
        [(*where, text) for where, text in (entries | _quoted_secrets(entries)).items()],
    )
    called.store([turn for _, progress in runs for turn in progress.child_turns])


def _quoted_secrets(entries: dict[tuple[str, str], str]) -> dict[tuple[str, str], str]:
    """A note for each credential that the entries hold anyway, as a tool or a step echoed it.

    A transcript can then hide it after it has been replaced, or on a node that never had it.
    """
    secrets = spellings(live.current()) if entries else ()
    return {
        (id_, f"{QUOTED_SECRET}{digest_of(secret)}"): encode(Entry("", secret))
        for (id_, _), text in entries.items()
        for secret in secrets
        if secret in text
    }
