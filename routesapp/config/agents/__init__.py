"""agents.d/*.yaml: the keys that all kinds share, and a module for the keys of each kind."""

import pkgutil

from routesapp.config.agents.base import AgentSpec, Auth, BudgetSpec, Quota, Skill

__all__ = ["AGENT_KINDS", "AgentSpec", "Auth", "BudgetSpec", "Quota", "Skill"]

_SCHEMAS = (
    "http:HttpAgentSpec",
    "a2a:A2aAgentSpec",
    "llm:LlmAgentSpec",
    "python:PythonAgentSpec",
    "command:CommandAgentSpec",
    "acp:AcpAgentSpec",
)

AGENT_KINDS: dict[str, type[AgentSpec]] = {
    schema.model_fields["kind"].default: schema
    for schema in (pkgutil.resolve_name(f"{__name__}.{path}") for path in _SCHEMAS)
}
