"""The keys of `kind: command`."""

from typing import Literal

from routesapp.config.agents.program import ProgramAgentSpec


class CommandAgentSpec(ProgramAgentSpec):
    title = "Command"
    summary = "A program that reads and prints."
    implementation = "routesapp.agents.programs.command:CommandAgent"

    kind: Literal["command"] = "command"

    @property
    def why_unpriced(self) -> str:
        return "a command reports no tokens and no cost"
