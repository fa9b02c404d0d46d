"""The keys of the kinds that are a program on the server."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field, model_validator

from routesapp.config.agents.base import AgentSpec, Concurrency, Quota
from routesapp.config.errors import KeyPath
from routesapp.config.labels import Label
from routesapp.config.spec import Exact, Seconds, Variable

Word = Annotated[Exact, Field(min_length=1)]


class ProgramAgentSpec(AgentSpec):
    icon = "terminal"
    unused_skill_keys = ("verdicts",)

    command: Annotated[Word, Label("Program", example="./tools/my-agent", file_only=True)]
    args: Annotated[tuple[str, ...], Label("Arguments", multiline=True, file_only=True)] = ()
    env: Annotated[
        tuple[Variable, ...], Label("Variables", "Those that it may see.", file_only=True)
    ] = ()
    setup: Annotated[
        tuple[str, ...],
        Label("Setup", "A program and its arguments, run first.", multiline=True, file_only=True),
    ] = ()
    cwd: Annotated[
        Word | None,
        Label("Folder", "Without one, each execution has a new folder.", file_only=True),
    ] = None
    timeout: Seconds = 3600
    concurrency: Concurrency = 2
    quota: Quota | None = Quota(executions=1000)

    @model_validator(mode="after")
    def _one_at_a_time_in_a_shared_folder(self) -> "ProgramAgentSpec":
        if self.cwd and "concurrency" not in self.model_fields_set:
            vars(self)["concurrency"] = 1  # a default, so it must not count as given in the file
        return self

    @property
    def address(self) -> str:
        """Without the arguments, which can hold a secret."""
        return self.command

    def working_folder(self, workspace: Path) -> Path | None:
        return workspace / os.path.expanduser(self.cwd) if self.cwd else None

    def missing_from_machine(self, workspace: Path) -> Iterator[tuple[KeyPath, str]]:
        for key, names in ("command", [self.command]), ("setup", self.setup[:1]):
            for name in names:
                if find_program(name, workspace) is None:
                    yield (key,), _not_found(name, workspace)
        if (folder := self.working_folder(workspace)) and not os.path.isdir(folder):
            yield ("cwd",), f"there is no folder {folder}"


def find_program(name: str, workspace: Path) -> str | None:
    """A name is looked up on PATH, and a path starts from the workspace."""
    found = shutil.which(_as_path(name, workspace) if "/" in name else name)
    return found and os.path.abspath(found)


def _as_path(name: str, workspace: Path) -> str:
    return str(workspace / os.path.expanduser(name))


def _not_found(name: str, workspace: Path) -> str:
    if os.path.isfile(path := _as_path(name, workspace)):
        if "/" not in name:
            return f'the program "{name}" is not on PATH; for the workspace\'s, write "./{name}"'
        return f'the program "{name}" is not executable; run chmod +x {path}'
    if " " in name.strip():
        return f'there is no program "{name}"; no shell reads this, so list each argument apart'
    return f'there is no program "{name}" ' + (f"at {path}" if "/" in name else "on PATH")
