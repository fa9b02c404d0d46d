"""The whole workspace at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from routesapp.config.agents import AgentSpec, Skill
from routesapp.config.channels import Channel
from routesapp.config.policy import Policy
from routesapp.config.routes import RouteSpec
from routesapp.config.sources import ChatSourceSpec, SourceSpec
from routesapp.topics import Trie


@dataclass(frozen=True)
class Problem:
    file: str  # relative to the workspace
    line: int | None
    message: str
    level: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"{self.file}:{self.line or 1}: {self.message}"


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Immutable, so that a reload is one assignment and a reader never sees half of it."""

    root: Path
    hash: str = ""
    loaded_at: float = 0.0
    routes: Mapping[str, RouteSpec] = field(default_factory=dict)  # each by name, in name order
    agents: Mapping[str, AgentSpec] = field(default_factory=dict)
    sources: Mapping[str, SourceSpec] = field(default_factory=dict)
    channels: tuple[Channel, ...] = ()
    policy: Policy | None = field(default_factory=Policy)  # None: broken, with no last good one
    problems: tuple[Problem, ...] = ()
    cards: Mapping[str, tuple[Skill, ...]] = field(default_factory=dict)  # skills agents announce
    recipe_hashes: Mapping[str, str] = field(default_factory=dict)  # by path

    @cached_property
    def triggers(self) -> Trie[RouteSpec]:
        """The enabled routes, by topic."""
        return Trie((route.when.topic, route) for route in self.routes.values() if route.enabled)

    @cached_property
    def skills(self) -> Mapping[str, Mapping[str, Skill]]:
        """Each agent's skills by name: its file's, then the rest of its card's."""
        offered = {name: {s.name: s for s in agent.skills} for name, agent in self.agents.items()}
        for name, known in offered.items():
            for skill in self.cards.get(name, ()):
                known.setdefault(skill.name, skill)
        return offered

    @cached_property
    def exposed(self) -> Mapping[str, tuple[AgentSpec, Skill]]:
        """The skills that are marked `expose`, by the name of their tool, in order."""
        return {
            skill.tool_name(name): (self.agents[name], skill)
            for name in sorted(self.agents)
            for skill in self.agents[name].skills
            if skill.expose
        }

    def source_with_buttons(self, place: str) -> ChatSourceSpec | None:
        """The source of a `source/channel`, if it can ask for an approval."""
        source = self.sources.get(place.partition("/")[0])
        return source if isinstance(source, ChatSourceSpec) and source.has_buttons else None

    def skill(self, agent: str, name: str) -> Skill:
        """The skill that an agent is asked for, which it need not list.

        An agent may read any name as any of its skills. So if it has a destructive one, a name that
        it does not list is destructive too, as is its card's other spelling of that skill.
        """
        offered = self.skills[agent]
        if name in offered and offered[name] in self.agents[agent].skills:
            return offered[name]
        guarded = {skill.name.casefold() for skill in offered.values() if skill.destructive}
        if name in offered:
            return offered[name].model_copy(update={"destructive": name.casefold() in guarded})
        return Skill.model_construct(name=name, destructive=bool(guarded))

    @cached_property
    def _first_to_offer(self) -> Mapping[str, str]:
        return {
            skill: name for name in sorted(self.agents, reverse=True) for skill in self.skills[name]
        }

    def target(self, skill: str, agent: str | None) -> AgentSpec | None:
        """The named agent, or without a name the first that offers the skill."""
        return self.agents.get(agent or self._first_to_offer.get(skill, ""))

    def runs_python(self, agent: str) -> bool:
        """Whether a recipe may run in this agent's executions, as itself or through its team."""
        reached = [agent]
        for spec in filter(None, map(self.agents.get, reached)):
            if spec.is_recipe:
                return True
            reached += [member for member in spec.delegates if member not in reached]
        return False
