"""The keys of `kind: python`."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator

from routesapp.config.agents.base import AgentSpec, Surroundings
from routesapp.config.errors import KeyPath
from routesapp.config.labels import Label
from routesapp.config.spec import Matches

_ENTRY = "[A-Za-z_][A-Za-z0-9_]*:[A-Za-z_][A-Za-z0-9_]*"


def _entry(text: str) -> str:
    if not re.fullmatch(_ENTRY, text):
        raise ValueError('give file:function, as in "review:run" for run() in recipes/review.py')
    return text


class PythonAgentSpec(AgentSpec):
    title = "Recipe"
    summary = "Python, for work of several steps."
    icon = "code"
    implementation = "routesapp.agents.python:PythonAgent"
    implied_by = "entry"
    is_recipe = True

    kind: Literal["python"] = "python"
    entry: Annotated[
        str,
        AfterValidator(_entry),
        Matches(_ENTRY),
        Label("Entry", "review:run is run() in recipes/review.py.", example="review:run"),
    ]

    @property
    def address(self) -> str:
        return self.entry

    def warnings(self, around: Surroundings) -> Iterator[tuple[KeyPath, str]]:
        yield from super().warnings(around)
        if (module := self.entry.partition(":")[0]) not in around.recipes:
            yield ("entry",), f"there is no file recipes/{module}.py"
