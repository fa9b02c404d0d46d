"""What depends on an agent and its skills."""

from collections import Counter
from dataclasses import replace

from routesapp.config.agents import AgentSpec
from routesapp.config.channels import Channels
from routesapp.config.kinds import AGENT, CHANNELS, ROUTE
from routesapp.config.routes import RouteSpec
from routesapp.config.snapshot import Snapshot
from routesapp.executions import renames
from routesapp.models import Conversation
from routesapp.rewiring.plans import NameInTopics, Plan, add_recipes, counted

_BEFORE_ITS_NAME = ("agent.outcome", "agent.input.request")


def plan(snapshot: Snapshot, old: AgentSpec, new: AgentSpec | None) -> Plan:
    """`new` is the agent as it will be, or None if it is deleted."""
    found, after = Plan(), _after(snapshot, old, new)
    for route in snapshot.routes.values():
        _add_route(found, route, snapshot, after, old, new)
    if new is None or new.name != old.name:
        _add_those_that_name_it(found, snapshot, old.name, new)
        _add_its_work(found, old, deleted=new is None)
        _add_its_callers(found, snapshot, old.name, deleted=new is None)
    for name, skill in snapshot.skills[old.name].items():
        if new and name not in after.skills[new.name]:
            if skill.expose:
                found.breaks.append(f'MCP clients and callers will not be able to start "{name}".')
            add_recipes(found, snapshot, name, name.__eq__)
    return found


def _after(snapshot: Snapshot, old: AgentSpec, new: AgentSpec | None) -> Snapshot:
    agents = {name: spec for name, spec in snapshot.agents.items() if name != old.name}
    if new is None:
        return replace(snapshot, agents=agents)
    cards = {**snapshot.cards, new.name: snapshot.cards.get(old.name, ())}
    return replace(snapshot, agents={**agents, new.name: new}, cards=cards)


def _add_route(
    found: Plan,
    route: RouteSpec,
    before: Snapshot,
    after: Snapshot,
    old: AgentSpec,
    new: AgentSpec | None,
) -> None:
    """A route that names no agent goes to the first by name, so a rename could redirect it."""
    skill, who = route.then.skill, f'route "{route.name}"'
    was = before.target(skill, route.then.agent)
    meant = new if was is old else was
    will = after.target(skill, meant.name if meant and route.then.agent else route.then.agent)
    if was is old and (new is None or _has_lost(skill, before, after, old, new)):
        if will is None:
            found.breaks.append(f"The {who} will drop every event.")
        elif will is new:
            found.breaks.append(f'The {who} asks for "{skill}", which {will.name} will not list.')
        else:
            found.breaks.append(f"The {who} will go to {will.name} instead.")
        if not route.then.agent:
            return
    if (
        new
        and new.name != old.name
        and meant
        and (route.then.agent == old.name or will is not meant)
    ):
        found.edit(ROUTE, route, f"the {who} goes to {meant.name}")["then"]["agent"] = meant.name


def _has_lost(
    skill: str, before: Snapshot, after: Snapshot, old: AgentSpec, new: AgentSpec
) -> bool:
    return skill in before.skills[old.name] and skill not in after.skills[new.name]


def _add_those_that_name_it(
    found: Plan, snapshot: Snapshot, old: str, new: AgentSpec | None
) -> None:
    others = {name: spec for name, spec in snapshot.agents.items() if name != old}
    snapshot = replace(snapshot, agents={**others, new.name: new} if new else others)
    for at, channel in enumerate(snapshot.channels):
        who = f"channel {channel.platform} {channel.repo or channel.channel_id}"
        if channel.agent == old and new is None:
            found.breaks.append(f"The {who} will drop every message.")
        elif channel.agent == old and new:
            channels = Channels(channels=snapshot.channels)
            document = found.edit(CHANNELS, channels, f"the {who} goes to {new.name}")
            document["channels"][at]["agent"] = new.name
    for agent in (agent for agent in snapshot.agents.values() if old in agent.delegates):
        if new is None:
            found.breaks.append(f"{agent.name} has it in its team, and will fail to delegate.")
        else:
            team = [new.name if member == old else member for member in agent.delegates]
            found.edit(AGENT, agent, f"the team of {agent.name} names {new.name}")["team"] = team
    in_topics = NameInTopics(_BEFORE_ITS_NAME, old, new.name if new else None)
    in_topics.add_listeners(found, snapshot)
    add_recipes(found, snapshot, old, lambda t: t == old or in_topics.place_in(t) is not None)


def _add_its_work(found: Plan, agent: AgentSpec, *, deleted: bool) -> None:
    name = agent.name
    for skill in agent.skills:
        if skill.expose:
            found.breaks.append(f"MCP clients and callers know it as {name}__{skill.name}.")
    waiting = renames.waiting_work(name).count()
    subjects = Conversation.objects.filter(agent=name).count()
    if not deleted:
        work = f", with {counted(waiting, 'waiting execution')}" if waiting else ""
        found.follows.append(f"Its pause, usage, conversations and history follow{work}.")
    if deleted and waiting:
        found.breaks.append(f"{counted(waiting, 'waiting execution')} will be dropped.")
    if deleted and subjects:
        found.breaks.append(f"{counted(subjects, 'conversation')} will be forgotten.")


def _add_its_callers(found: Plan, snapshot: Snapshot, name: str, *, deleted: bool) -> None:
    """A replay must make the calls that the first run made."""
    callers = renames.unfinished_work(name).exclude(agent=name).values_list("agent", flat=True)
    for caller, count in sorted(Counter(map(str, callers)).items()):
        work = f"{counted(count, 'unfinished execution')} of {caller}"
        if deleted:
            found.breaks.append(f"{work} called it, and will fail.")
        elif caller in snapshot.agents and snapshot.agents[caller].is_recipe:
            found.breaks.append(f"{work} called it; edit that recipe only when none is left.")
