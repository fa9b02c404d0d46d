"""The keys of the kinds that are a program on the server."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from routesapp.config.agents.base import AgentSpec, Concurrency, Quota
from routesapp.config.errors import KeyPath
from routesapp.config.guards import ALLOWED
from routesapp.config.labels import Label
from routesapp.config.spec import Exact, Seconds, Variable

Word = Annotated[Exact, Field(min_length=1)]

_in_file = partial(Label, section="How it is started", file_only=True)


class ProgramAgentSpec(AgentSpec):
    icon = "terminal"
    unused_skill_keys = ("verdicts",)

    command: Annotated[Word, Label("Program", example="./tools/my-agent", file_only=True)]
    args: Annotated[tuple[str, ...], _in_file("Arguments", multiline=True)] = ()
    env: Annotated[
        tuple[Variable, ...], _in_file("Variables", "Those that it may see."), ALLOWED
    ] = ()
    setup: Annotated[
        tuple[str, ...], _in_file("Setup", "A program to run first.", multiline=True)
    ] = ()
    cwd: Annotated[Word | None, _in_file("Folder", "By default, a new one each time.")] = None
    timeout: Seconds = 3600
    concurrency: Annotated[
        Concurrency,
        Label(
            "Concurrency",
            "Programs at the same time. With a folder set, the default is 1.",
            section="Calls",
        ),
    ] = 2
    quota: Quota | None = Quota(executions=1000)

    @model_validator(mode="after")
    def _default_concurrency(self) -> Self:
        if "concurrency" not in self.model_fields_set:  # and so it must stay, as no file gave it
            vars(self)["concurrency"] = self.default_of("concurrency")
        return self

    def default_of(self, key: str) -> Any:
        return 1 if key == "concurrency" and self.cwd else super().default_of(key)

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
