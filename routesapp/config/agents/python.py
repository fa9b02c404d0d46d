"""The keys of `kind: python`."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator

from routesapp.config.agents.base import AgentSpec


def _entry(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*:[A-Za-z_][A-Za-z0-9_]*", text):
        raise ValueError('give file:function, as in "review:run" for run() in recipes/review.py')
    return text


class PythonAgentSpec(AgentSpec):
    implementation = "routesapp.agents.python:PythonAgent"
    implied_by = "entry"
    is_recipe = True

    kind: Literal["python"] = "python"
    entry: Annotated[str, AfterValidator(_entry)]
