"""The agent kinds. Each is imported when first used, as some libraries take seconds to load."""

import pkgutil
from pathlib import Path

from routesapp.agents.protocol import Agent
from routesapp.config.agents import AgentSpec

KINDS = {
    "http": "routesapp.agents.http:HttpAgent",
    "python": "routesapp.agents.python:PythonAgent",
    "a2a": "routesapp.agents.a2a.agent:A2aAgent",
    "llm": "routesapp.agents.llm.agent:LlmAgent",
}


def make_agent(spec: AgentSpec, workspace: Path) -> Agent:
    """Slow the first time for a kind, so call it in a thread."""
    agent: Agent = pkgutil.resolve_name(KINDS[spec.kind])(spec, workspace)
    return agent
