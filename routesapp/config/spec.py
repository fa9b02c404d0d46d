"""What every file schema shares."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from routesapp import topics


class Spec(BaseModel):
    """A piece of a workspace file: camelCase outside, snake_case inside, immutable."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, allow_inf_nan=False
    )


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,99}", text):
        raise ValueError(
            "a name is 1 to 100 letters, digits, dots, underscores or hyphens, "
            "and does not start with a dot or a hyphen"
        )
    return text


def _trigger(pattern: str) -> str:
    if topics.matches(topics.check_pattern(pattern), topics.REQUEST):
        raise ValueError(
            f'"{pattern}" matches {topics.REQUEST}, which every route causes, so it would loop; '
            'start with a word, as in "message.#"'
        )
    return pattern


def _variable(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", text):
        raise ValueError(
            "give the name of an environment variable, such as MY_TOKEN, not its value"
        )
    if text.upper().startswith("PATCHBAY_"):
        raise ValueError("PATCHBAY_* variables are Patchbay's own and cannot be a credential")
    return text


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#]+([/?]\S*)?", text):
        raise ValueError("give an http:// or https:// address, with no user or password in it")
    return text


Name = Annotated[str, AfterValidator(_name)]
SkillName = Annotated[str, Field(min_length=1, max_length=100)]
Trigger = Annotated[str, AfterValidator(_trigger)]
Variable = Annotated[str, AfterValidator(_variable)]
Url = Annotated[str, AfterValidator(_url)]
Seconds = Annotated[float, Field(gt=0, le=10**9)]
Count = Annotated[int, Field(ge=1, le=10**12)]
