"""Warnings: what is valid in its own file, but will not work as the workspace stands."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from routesapp.config import approver_checks, comments, cost_limits
from routesapp.config.agents.base import Surroundings
from routesapp.config.cycles import find_cycles
from routesapp.config.errors import KeyPath
from routesapp.config.files import File
from routesapp.config.kinds import AGENT, CHANNELS, POLICY, ROUTE, SOURCE, FileKind
from routesapp.config.policy import Policy
from routesapp.config.recipes import FOLDER, Recipes
from routesapp.config.snapshot import Problem, Snapshot
from routesapp.config.spec import Spec
from routesapp.config.wording import nearest, quoted

Live = Mapping[FileKind, Mapping[str, File]]


def warnings(snapshot: Snapshot, live: Live, recipes: Recipes) -> Iterator[Problem]:
    yield from _routes(snapshot, live[ROUTE])
    yield from _twins(snapshot, live[ROUTE])
    yield from _agents(snapshot, live[AGENT], recipes)
    yield from _sources(snapshot, live[SOURCE])
    for files in live.values():
        yield from _cut_short(files.values())
    for file in live[POLICY].values():
        yield from _policy(snapshot, file)
        for key, message in cost_limits.of_policy(snapshot.policy or Policy(), snapshot.agents):
            yield file.warning(key, message)
    for index, channel in enumerate(snapshot.channels):
        if channel.agent not in snapshot.agents:
            file = live[CHANNELS][CHANNELS.noun]
            yield file.warning(("channels", index, "agent"), _no_agent(channel.agent))
    for cycle in find_cycles(snapshot):
        if cycle.routes:
            yield live[ROUTE][cycle.routes[0]].warning(("when", "topic"), str(cycle))
        else:
            yield live[AGENT][cycle.agents[0]].warning(("subscribesTo",), str(cycle))


def unset_variables(live: Live, environ: Mapping[str, str]) -> Iterator[Problem]:
    for file in (*live[AGENT].values(), *live[SOURCE].values()):
        if file.good and getattr(file.good.spec, "enabled", True):
            for key, variable in _credentials(file.good.spec, ()):
                if not environ.get(variable):
                    effect = ", so every delivery is refused" if key == ("secretEnv",) else ""
                    yield file.warning(key, f"the variable {variable} is not set{effect}")


def missing_programs(root: Path, files: Iterable[File]) -> list[object]:
    """What the agents lack on this machine. It can change although no file of the workspace has."""
    agents = (file.good.spec for file in files if file.kind is AGENT and file.good)
    return [missing for agent in agents for missing in agent.missing_from_machine(root)]


def _routes(snapshot: Snapshot, files: Mapping[str, File]) -> Iterator[Problem]:
    unheard = {n for n, a in snapshot.agents.items() if a.has_card} - snapshot.cards.keys()
    for name, route in snapshot.routes.items():
        if route.when.topic.startswith("flow."):
            message = '"flow." topics are only on the live feed; route "agent.outcome.#" instead'
            yield files[name].warning(("when", "topic"), message)
        skill, agent = route.then.skill, route.then.agent
        if agent is None:
            if not unheard and not snapshot.target(skill, None):
                message = f"no agent offers the skill {quoted(skill)}"
                yield files[name].warning(("then", "skill"), message)
        elif agent not in snapshot.agents:
            yield files[name].warning(("then", "agent"), _no_agent(agent))
        elif skill not in snapshot.skills[agent] and agent not in unheard:
            message = f'the agent "{agent}" does not list the skill {quoted(skill)}'
            yield files[name].warning(("then", "skill"), message)


def _twins(snapshot: Snapshot, files: Mapping[str, File]) -> Iterator[Problem]:
    """Enabled routes that give the same events to the same skill of the same agent."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for name, route in snapshot.routes.items():
        if route.enabled and (agent := snapshot.target(route.then.skill, route.then.agent)):
            alike.setdefault((route.when.topic, route.then.skill, agent.name), []).append(name)
    for (_, _, target), names in alike.items():
        for name in names if len(names) > 1 else ():
            other = names[1] if name == names[0] else names[0]
            message = f'the route "{other}" does the same, so {target} runs twice'
            yield files[name].warning(("when", "topic"), message)


def _agents(snapshot: Snapshot, files: Mapping[str, File], recipes: Recipes) -> Iterator[Problem]:
    modules = {path.removeprefix(f"{FOLDER}/").removesuffix(".py") for path in recipes}
    around = Surroundings(snapshot.root, snapshot.agents, modules)
    for name, agent in snapshot.agents.items():
        for key, message in (
            *agent.warnings(around),
            *approver_checks.warnings(agent, snapshot),
            *cost_limits.of_agent(agent, snapshot.agents, recipes),
        ):
            yield files[name].warning(key, message)


def _sources(snapshot: Snapshot, files: Mapping[str, File]) -> Iterator[Problem]:
    for name, source in snapshot.sources.items():
        for key, message in source.warnings():
            yield files[name].warning(key, message)


def _policy(snapshot: Snapshot, file: File) -> Iterator[Problem]:
    """A skill may be named ahead of its agent or its card, so only a near miss is reported."""
    known = {route.then.skill for route in snapshot.routes.values()}.union(
        *snapshot.skills.values()
    )
    for key in ("cooldowns", "debounce", "batch"):
        for skill in getattr(snapshot.policy, key):
            if skill not in known and (close := nearest(skill, known)):
                message = f"no skill is named {quoted(skill)}; did you mean {quoted(close)}?"
                yield file.warning((key, skill), message)


def _cut_short(files: Iterable[File]) -> Iterator[Problem]:
    """Values such as `Summarize issue #12`, of which YAML takes the end for a comment."""
    for file in files:
        text = file.good.text.removeprefix("\ufeff") if file.good else ""
        for comment in comments.find(text) if re.search(r"\S #\d", text) else ():
            if comment.value_start is not None and re.search(r"[^\s\d] #\d", comment.as_text(text)):
                message = 'from "#" on, this is a comment; to keep it, put the value in quotes'
                yield Problem(file.path, comment.line, message, "warning")


def _no_agent(name: str) -> str:
    return f'there is no agent named "{name}"'


def _credentials(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, Spec):
        for key, field in type(value).model_fields.items():
            yield from _credentials(getattr(value, key), (*path, field.alias or key))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _credentials(item, (*path, index))
    elif isinstance(value, str) and (str(path[-1]).endswith("Env") or path[-2:-1] == ("env",)):
        yield path, value
