"""An execution's journal, sorted into the turns of its agents.

A journal key starts with the id of its turn, as in "root#1:step:save#1". A child's turn is named
after the key that spawned it, so "root#1:spawn:quinn#1#2" is the second turn of that child.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from routesapp.agents.redaction import Redactor, spellings
from routesapp.config.snapshot import Snapshot
from routesapp.executions.progress import QUOTED_SECRET
from routesapp.models import Execution
from routesapp.reports.trees import tree_of
from routesapp.running import past, requests
from routesapp.running.trees import EXCERPT
from routesapp.runtime.entries import Entry

ROOT = "root#1"
_NAME = re.compile(r"(?:[^:]*\(\)#\d+:)*(.*?)(?:#\d+)?")  # past the names of asyncio tasks
_SPAWNED = re.compile(r".*:spawn:([^#]+)#\d+")
_TIMERS = (":wall", ":wind-up")  # a turn's ending says that its time ran out


@dataclass
class Effect:
    """One finished thing in a turn, such as the verb `step` with the name `save`."""

    entry: Entry
    place: int  # in the journal
    verb: str
    name: str

    @property
    def kept(self) -> bool:
        """A retry took it from an earlier try."""
        return bool(self.entry.about.get("kept"))


@dataclass
class StoredTurn:
    id: str
    handle: str
    agent: str
    skill: str | None = None
    summary: dict[str, Any] = field(default_factory=dict)  # from the handle tree, if it is there
    place: float = math.inf  # in the journal
    effects: list[Effect] = field(default_factory=list)
    children: list["StoredTurn"] = field(default_factory=list)


class StoredJournal:
    def __init__(self, execution: Execution, snapshot: Snapshot) -> None:
        self.execution = execution
        entries = past.journal_of(execution.id)
        self.notes = {entry.key: entry.value for entry in entries if entry.kind == "note"}
        quoted = [text for key, text in self.notes.items() if key.startswith(QUOTED_SECRET)]
        self.redact = Redactor([*spellings(snapshot), *quoted])
        self.versions = {entry.version for entry in entries}
        self.turns: dict[str, StoredTurn] = {}
        if tree := tree_of(execution):
            numbers = (key for key in self.notes if key.endswith(":number"))
            keys = {str(self.notes[key]): key.removesuffix(":number") for key in numbers}
            self.turns = {turn.id: turn for turn in _turns_in(tree, keys)}
            self.turns.setdefault(ROOT, StoredTurn(ROOT, "root", execution.agent or ""))
            self._sort(entries)

    def _sort(self, entries: list[Entry]) -> None:
        for place, entry in enumerate(entries):
            if entry.kind == "note" and entry.key.endswith(":guards"):  # each turn's first decision
                self._turn(entry.key.removesuffix(":guards")).place = place
            elif entry.kind != "note" and not entry.key.endswith(_TIMERS):
                turn = self.turns.get(entry.about.get("turn", "")) or self.owner(entry.key)
                in_key = _NAME.fullmatch(entry.key.removeprefix(f"{turn.id}:"))
                whole_name = entry.about.get("name") or (in_key[1] if in_key else entry.key)
                verb, _, name = whole_name.partition(":")
                turn.effects.append(Effect(entry, place, verb, name))
        for turn in sorted(self.turns.values(), key=lambda turn: turn.place):
            if turn.id != ROOT:
                self.owner(turn.id).children.append(turn)

    def _turn(self, id_: str) -> StoredTurn:
        """The tree of a running execution is stored once a second, so it may lack this turn."""
        if id_ not in self.turns:
            key = id_.rpartition("#")[0]
            agent = spawned[1] if (spawned := _SPAWNED.fullmatch(key)) else "?"
            handle = f"{self.owner(key).handle}/{agent}.{self.notes.get(f'{key}:number')}"
            self.turns[id_] = StoredTurn(id_, handle, agent)
        return self.turns[id_]

    def owner(self, key: str) -> StoredTurn:
        """The turn in which the thing with this key was done."""
        while key := key.rpartition(":")[0]:
            if key in self.turns:
                return self.turns[key]
        return self.turns[ROOT]

    def text(self, stored: str | dict[str, str]) -> str | None:
        """The text behind what `Journal.stored_once` gave. None if its try has been pruned."""
        if isinstance(stored, str):
            return stored
        text: str | None = self.notes.get(stored["note"]) or self._earlier.get(stored["note"])
        return text

    def input_of(self, turn: StoredTurn) -> tuple[str, bool]:
        """What a turn was asked, and whether that is whole. Format 1 kept only a child's start."""
        if (key := f"{turn.id}:input") in self.notes:
            stored = self.notes[key]
            return (self._content if stored is None else self.text(stored) or ""), True
        excerpt = turn.summary.get("input", "")
        if turn.id == ROOT or (turn.summary and not excerpt):
            return self._content, True
        return uncut(excerpt, [self._content]) if excerpt else ("", False)

    @cached_property
    def _content(self) -> str:
        return requests.content_of(self.execution)

    @cached_property
    def _earlier(self) -> dict[str, Any]:
        return {entry.key: entry.value for entry in past.earlier_tries(self.execution.retry_of)}


def _turns_in(handle: dict[str, Any], keys: dict[str, str]) -> Iterator[StoredTurn]:
    """`keys` has each child's key by its number, which also ends the child's id."""
    key = keys.get(handle["id"].rpartition(".")[2], handle["id"])
    for number, summary in enumerate(handle["turns"], 1):
        yield StoredTurn(f"{key}#{number}", handle["id"], handle["agent"], handle["skill"], summary)
    for child in handle["children"]:
        yield from _turns_in(child, keys)


def uncut(excerpt: str, candidates: list[Any]) -> tuple[str, bool]:
    """The text of which the handle tree has the start, and whether the whole of it was found."""
    if len(excerpt) <= EXCERPT:
        return excerpt, True
    for text in candidates:
        if isinstance(text, str) and text.startswith(excerpt[:EXCERPT]):
            return text, True
    # The last word may be the first half of a credential, which would not be recognised.
    return re.sub(r"\S{1,200}$", "…", excerpt), False
