"""The keys of `kind: acp`."""

from typing import Annotated, Literal

from routesapp.config.agents.program import ProgramAgentSpec
from routesapp.config.guards import ALLOWED
from routesapp.config.labels import Label

ToolKind = Literal[
    "read", "search", "think", "fetch", "edit", "move", "delete", "execute", "switch_mode", "other"
]


class AcpAgentSpec(ProgramAgentSpec):
    title = "Coding agent"
    summary = "A coding agent that speaks the Agent Client Protocol."
    implementation = "routesapp.agents.programs.acp.agent:AcpAgent"

    kind: Literal["acp"] = "acp"
    allow: Annotated[
        tuple[ToolKind, ...],
        Label("Allowed tools", "The kinds of tool that need no person, with commas between."),
        ALLOWED,
    ] = ("read", "search", "think")
