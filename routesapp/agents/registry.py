"""Makes an agent from its spec. Its kind is imported when first used, as libraries load slowly."""

import pkgutil
from pathlib import Path

from routesapp.agents.protocol import Agent
from routesapp.config.agents import AgentSpec


def make_agent(spec: AgentSpec, workspace: Path) -> Agent:
    """Slow the first time for a kind, so call it in a thread."""
    agent: Agent = pkgutil.resolve_name(spec.implementation)(spec, workspace)
    return agent
