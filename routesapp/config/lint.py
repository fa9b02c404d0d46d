"""Warnings: what is valid in its own file, but will not work as the workspace stands."""

from collections.abc import Iterator, Mapping
from typing import Any

from routesapp.config.agents import LlmAgentSpec, PythonAgentSpec
from routesapp.config.cycles import find_cycles
from routesapp.config.errors import KeyPath
from routesapp.config.files import File
from routesapp.config.kinds import AGENT, CHANNELS, ROUTE, SOURCE, FileKind
from routesapp.config.snapshot import Problem, Snapshot
from routesapp.config.spec import Spec
from routesapp.config.wording import quoted

Live = Mapping[FileKind, Mapping[str, File]]


def warnings(snapshot: Snapshot, live: Live, recipes: set[str]) -> Iterator[Problem]:
    yield from _routes(snapshot, live[ROUTE])
    yield from _agents(snapshot, live[AGENT], recipes)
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


def _routes(snapshot: Snapshot, files: Mapping[str, File]) -> Iterator[Problem]:
    unheard = {n for n, a in snapshot.agents.items() if a.kind == "a2a"} - snapshot.cards.keys()
    for name, route in snapshot.routes.items():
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


def _agents(snapshot: Snapshot, files: Mapping[str, File], recipes: set[str]) -> Iterator[Problem]:
    for name, agent in snapshot.agents.items():
        if isinstance(agent, LlmAgentSpec):
            for index, member in enumerate(agent.team):
                if member not in snapshot.agents:
                    yield files[name].warning(("team", index), _no_agent(member))
        if isinstance(agent, PythonAgentSpec):
            module = agent.entry.partition(":")[0]
            if module not in recipes:
                yield files[name].warning(("entry",), f"there is no file recipes/{module}.py")


def _no_agent(name: str) -> str:
    return f'there is no agent named "{name}"'


def _credentials(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, Spec):
        for key, field in type(value).model_fields.items():
            yield from _credentials(getattr(value, key), (*path, field.alias or key))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _credentials(item, (*path, index))
    elif isinstance(value, str) and str(path[-1]).endswith("Env"):
        yield path, value
