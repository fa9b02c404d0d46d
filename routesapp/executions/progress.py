"""What a run has learnt since it last wrote, and how that is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from routesapp.bus import sql
from routesapp.executions import quotas
from routesapp.executions.admitted import AdmittedExecution
from routesapp.models import Checkpoint, moments
from routesapp.runtime.entries import Entry, encode


@dataclass(slots=True)
class Progress:
    """What a run has learnt since it last wrote."""

    entries: list[Entry] = field(default_factory=list)
    tokens: dict[str, int] = field(default_factory=dict)  # by agent
    finished_turns: list[str] = field(default_factory=list)  # whose checkpoints can go


def store(runs: Sequence[tuple[AdmittedExecution, Progress]]) -> None:
    entries = {}
    by_agent: Counter[str] = Counter()
    by_route: Counter[str] = Counter()
    for work, progress in runs:
        for entry in progress.entries:
            entries[work.id, entry.key] = entry
        for agent, tokens in progress.tokens.items():
            by_agent[agent] += tokens
            by_route[work.route or ""] += tokens
        if progress.finished_turns:
            Checkpoint.objects.filter(execution=work.id, turn__in=progress.finished_turns).delete()
    sql.query_rows(
        'INSERT INTO routesapp_journalentry (execution_id, "key", entry_json) VALUES {}'
        ' ON CONFLICT (execution_id, "key") DO UPDATE SET entry_json = excluded.entry_json',
        [(id_, key, encode(entry)) for (id_, key), entry in entries.items()],
    )
    quotas.count_tokens(by_agent, by_route, moments.now())
