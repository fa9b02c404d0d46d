"""What an edit does to the workspace, and the searches for what depends on it."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from routesapp import topics
from routesapp.config import documents, recipes
from routesapp.config.kinds import AGENT, ROUTE, FileKind
from routesapp.config.snapshot import Snapshot
from routesapp.config.spec import Spec
from routesapp.registrar import live

Document = dict[str, Any]


@dataclass
class Plan:
    follows: list[str] = field(default_factory=list)  # sentences: what is changed along with it
    breaks: list[str] = field(default_factory=list)  # sentences: what depends on it, and is not
    documents: dict[tuple[FileKind, str], Document] = field(default_factory=dict)  # to be saved

    def edit(self, kind: FileKind, spec: Spec, what: str) -> Document:
        """The document of a file that follows, for the caller to change. `what` says how."""
        name = getattr(spec, "name", kind.noun)
        file = live.files(kind).get(name)
        if file and file.errors:
            self.breaks.append(f"{file.path} is broken, so it cannot follow: {what}.")
            return documents.dump(spec)
        self.follows.append(f"{what[0].upper()}{what[1:]}.")
        return self.documents.setdefault((kind, name), documents.dump(spec))

    def shape(self) -> dict[str, list[str]]:
        return {"breaks": self.breaks, "follows": self.follows}


@dataclass(frozen=True)
class NameInTopics:
    """A name that is one word of some topics, as an agent's is of `agent.outcome.<agent>.#`."""

    before: tuple[str, ...]  # the words that come before it, for each such topic
    old: str
    new: str | None  # None if it is deleted

    def place_in(self, pattern: str) -> int | None:
        """Which word of the pattern is the name, if one is."""
        words = pattern.split(".")
        for at, word in enumerate(words):
            start = ".".join(words[:at])
            if word == topics.build(self.old) and any(
                topics.matches(start, b) for b in self.before
            ):
                return at
        return None

    def renamed(self, pattern: str) -> str:
        words = pattern.split(".")
        if (at := self.place_in(pattern)) is not None:
            words[at] = topics.build(self.new)
        return ".".join(words)

    def add_listeners(self, plan: Plan, snapshot: Snapshot) -> None:
        """The routes and subscriptions whose patterns have the name."""
        for route in snapshot.routes.values():
            pattern, who = route.when.topic, f'route "{route.name}"'
            if self.place_in(pattern) is not None and self.new is None:
                plan.breaks.append(f"The {who} on {pattern} will never fire.")
            elif self.place_in(pattern) is not None:
                document = plan.edit(ROUTE, route, f"the {who} moves to {self.renamed(pattern)}")
                document["when"]["topic"] = self.renamed(pattern)
                if "topic" in (sample := document.get("sample", {})):
                    sample["topic"] = self.renamed(sample["topic"])
        for agent in snapshot.agents.values():
            for at, pattern in enumerate(agent.subscribes_to):
                if self.place_in(pattern) is not None and self.new is None:
                    plan.breaks.append(f"{agent.name} will get nothing from {pattern}.")
                elif self.place_in(pattern) is not None:
                    what = f"the subscription of {agent.name} moves to {self.renamed(pattern)}"
                    plan.edit(AGENT, agent, what)["subscribesTo"][at] = self.renamed(pattern)


def add_recipes(plan: Plan, snapshot: Snapshot, name: str, names_it: Callable[[str], bool]) -> None:
    """The lines of recipes with a string that names it. Code is never rewritten."""
    for path, recipe in sorted(recipes.of(snapshot.root).items()):
        if isinstance(tree := recipe.parsed, ast.Module):
            texts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
            lines = {n.lineno for n in texts if isinstance(n.value, str) and names_it(n.value)}
        else:
            rows = enumerate(recipe.content.splitlines(), 1)
            lines = {line for line, row in rows if name.encode() in row}
        plan.breaks += [f'{path}:{line} names "{name}"; edit it by hand.' for line in sorted(lines)]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
