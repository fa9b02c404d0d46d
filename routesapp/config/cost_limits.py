"""Warnings about limits on cost that cannot see what they are meant to limit."""

from collections.abc import Iterator, Mapping

from routesapp.config.agents import AgentSpec
from routesapp.config.errors import KeyPath
from routesapp.config.policy import Policy

Agents = Mapping[str, AgentSpec]


def of_agent(agent: AgentSpec, agents: Agents) -> Iterator[tuple[KeyPath, str]]:
    if agent.quota and agent.quota.cost:
        if agent.is_recipe:
            yield ("quota", "cost"), _OF_A_RECIPE
        elif why := agent.why_unpriced:
            yield ("quota", "cost"), f"this limit is never reached: {why}"
    if agent.budget.max_cost:
        for member in _with_delegates(agent, agents):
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


def _with_delegates(agent: AgentSpec, agents: Agents) -> list[AgentSpec]:
    """The agent, its team, their teams, and so on."""
    names = [agent.name]
    for name in names:  # it grows meanwhile
        names += [each for each in agents[name].delegates if each in agents and each not in names]
    return [agents[name] for name in names]
