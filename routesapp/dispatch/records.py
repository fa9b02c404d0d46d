"""What a running execution stores. Every write is refused once its claim has passed on."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from routesapp.bus import sql
from routesapp.bus.writer import writer
from routesapp.dispatch import quotas
from routesapp.dispatch.work import Work
from routesapp.models import Checkpoint, moments
from routesapp.runtime.entries import Entry

T = TypeVar("T")


class Fenced(Exception):
    """The execution was interrupted, or given to another node, since this run began."""


@dataclass(slots=True)
class Progress:
    """What a run has learnt since it last wrote."""

    entries: list[Entry] = field(default_factory=list)
    tokens: dict[str, int] = field(default_factory=dict)  # by agent
    finished_turns: list[str] = field(default_factory=list)  # whose checkpoints can go


class Records:
    """One run's way to the tables, and its journal's store."""

    def __init__(self, work: Work, *, lazy: bool) -> None:
        """`lazy` is for a single call, whose answer can be committed with the result."""
        self.work = work
        self.progress = Progress()
        self._lazy = lazy

    async def write(self, entries: list[Entry]) -> None:
        self.progress.entries += entries
        if not self._lazy:
            await self.flush()

    async def flush(self) -> None:
        await self.fenced(lambda: None)

    async def fenced(self, write: Callable[[], T]) -> T:
        """Store the progress so far, and make one more write with it."""
        return await writer.insist_on(_if_claimed, self.work, self.take_progress(), write)

    def take_progress(self) -> Progress:
        progress, self.progress = self.progress, Progress()
        return progress

    def spend(self, agent: str, tokens: int) -> None:
        if tokens:
            self.progress.tokens[agent] = self.progress.tokens.get(agent, 0) + tokens

    def checkpoint(self, turn: str, agent: str, call: str, value: Any) -> None:
        Checkpoint.objects.update_or_create(
            execution_id=self.work.id,
            turn=turn,
            defaults={"agent": agent, "call": call, "value_json": json.dumps(value)},
        )

    def abandon(self, turn: str) -> None:
        Checkpoint.objects.filter(execution_id=self.work.id, turn=turn).update(abandoned=True)

    def show(self, tree_json: str) -> None:
        update = "UPDATE routesapp_execution SET tree_json = %s WHERE id = %s"
        sql.query(update, [tree_json, self.work.id])


def _if_claimed(work: Work, progress: Progress, write: Callable[[], T]) -> T:
    if not sql.query(
        "UPDATE routesapp_execution SET total_tokens = total_tokens + %s,"
        " crashes = CASE WHEN %s THEN 0 ELSE crashes END WHERE id = %s AND claim = %s RETURNING id",
        [sum(progress.tokens.values()), bool(progress.entries), work.id, work.claim],
    ):
        raise Fenced("the execution is no longer this run's")
    store([(work, progress)])
    return write()


def store(runs: Sequence[tuple[Work, Progress]]) -> None:
    entries = {}
    by_agent: Counter[str] = Counter()
    by_route: Counter[str] = Counter()
    for work, progress in runs:
        for e in progress.entries:
            entries[work.id, e.key] = [e.value, e.kind, e.digest, e.at, e.elapsed, e.acts]
        for agent, tokens in progress.tokens.items():
            by_agent[agent] += tokens
            by_route[work.route or ""] += tokens
        if progress.finished_turns:
            Checkpoint.objects.filter(execution=work.id, turn__in=progress.finished_turns).delete()
    sql.query_rows(
        'INSERT INTO routesapp_journalentry (execution_id, "key", entry_json) VALUES {}'
        ' ON CONFLICT (execution_id, "key") DO UPDATE SET entry_json = excluded.entry_json',
        [(id_, key, json.dumps(entry)) for (id_, key), entry in entries.items()],
    )
    quotas.count_tokens(by_agent, by_route, moments.now())
