"""Warnings about limits on cost that cannot see what they are meant to limit."""

from collections.abc import Iterator, Mapping

from routesapp.config.agents import AgentSpec
from routesapp.config.errors import KeyPath
from routesapp.config.policy import Policy
from routesapp.config.recipes import FOLDER, Recipes

Agents = Mapping[str, AgentSpec]


def of_agent(agent: AgentSpec, agents: Agents, recipes: Recipes) -> Iterator[tuple[KeyPath, str]]:
    if agent.quota and agent.quota.cost:
        if agent.is_recipe:
            yield ("quota", "cost"), _OF_A_RECIPE
        elif why := agent.why_unpriced:
            yield ("quota", "cost"), f"this limit is never reached: {why}"
    if agent.budget.max_cost:
        for member in _with_delegates(agent, agents, recipes):
            if why := member.why_unpriced:
                yield ("budget", "maxCost"), f"this limit leaves out {member.name}: {why}"


def of_policy(policy: Policy, agents: Agents) -> Iterator[tuple[KeyPath, str]]:
    if policy.quota and policy.quota.model_fields_set == {"window"}:
        yield ("quota",), 'a "window" alone is no limit; add "executions", "tokens" or "cost"'
    if policy.quota and policy.quota.cost:
        for agent in agents.values():
            if why := agent.why_unpriced:
                yield ("quota", "cost"), f"this limit leaves out {agent.name}: {why}"


_OF_A_RECIPE = (
    "this limit is never reached, as a call counts for the agent that is called; "
    'to limit a recipe, use "maxCost" in its budget'
)


def _with_delegates(agent: AgentSpec, agents: Agents, recipes: Recipes) -> list[AgentSpec]:
    """The agent, its team or the agents that its recipe calls by name, theirs, and so on."""
    names = [agent.name]
    for name in names:  # it grows meanwhile
        member = agents[name]
        recipe = member.is_recipe and recipes.get(f"{FOLDER}/{member.address.split(':')[0]}.py")
        called = dict.fromkeys(recipe.agents_called if recipe else member.delegates)
        names += [each for each in called if each in agents and each not in names]
    return [agents[name] for name in names]
