"""What every file schema shares."""

import json
import math
import re
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    model_validator,
)
from pydantic.alias_generators import to_camel

from routesapp import topics

_JSON_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_NAME = r"[A-Za-z0-9_][A-Za-z0-9._-]{0,99}"
_CURLY, _INVISIBLE = "[\u2018-\u201f].*[\u2018-\u201f]", "[\u200b\u2060\ufeff]"


@dataclass(frozen=True)
class Matches:
    """Says in the JSON Schema what a validator of text accepts. It checks nothing by itself.

    `whole` must match all of the text, and `unless` no part of it. Write them so that JavaScript
    reads them as Python does.
    """

    whole: str = ""
    unless: str = ""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        found = handler(schema)
        rules: list[Any] = [{"pattern": f"^({self.whole})$"}] if self.whole else []
        rules += [{"not": {"pattern": self.unless}}] if self.unless else []
        return {**found, "allOf": [*found.get("allOf", ()), *rules]}


def given(*keys: str) -> dict[str, Any]:
    """For a rule between keys in a JSON Schema: each of these has a value that is not empty."""
    return {
        "required": list(keys),
        "properties": {k: {"not": {"enum": [None, "", []]}} for k in keys},
    }


class Bare(str):
    """Text that a file gave without quotes."""

    __slots__ = ()


class Spec(BaseModel):
    """A piece of a workspace file: camelCase outside, snake_case inside, immutable."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """A key with no value is as good as absent."""
        if not isinstance(data, dict) or None not in data.values():
            return data
        known = {field.alias for field in cls.model_fields.values()}
        return {key: value for key, value in data.items() if value is not None or key not in known}

    def default_of(self, key: str) -> Any:
        """The value that this key would have if the file left it out."""
        return type(self).model_fields[key].get_default(call_default_factory=True)


def _name(text: str) -> str:
    if not re.fullmatch(_NAME, text):
        raise ValueError(
            "a name is 1 to 100 ASCII letters, digits, dots, underscores or hyphens, "
            "and does not start with a dot or a hyphen"
        )
    return text


def _exact(text: str) -> str:
    """What pasting from a document adds to a value, which would then never match."""
    if re.fullmatch(_CURLY, text):
        raise ValueError(
            'these quotes are curly, so they count as part of the value; type " instead'
        )
    if re.search(_INVISIBLE, text):
        raise ValueError("this holds an invisible character; type the value afresh")
    return text


def _trigger(pattern: str) -> str:
    if topics.matches(topics.check_pattern(pattern), topics.REQUEST):
        raise ValueError(
            f'"{pattern}" matches {topics.REQUEST}, which every route causes, so it would loop; '
            'start with a word, as in "message.#"'
        )
    return pattern


def _variable(text: str) -> str:
    like_a_token = len(text) >= 20 and re.search("[a-z]", text) and re.search("[0-9]", text)
    if like_a_token or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", text):
        raise ValueError(
            "give the name of an environment variable, such as MY_TOKEN, not its value"
        )
    if text.upper().startswith("PATCHBAY_"):
        raise ValueError("PATCHBAY_* variables are Patchbay's own and cannot be a credential")
    return text


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#]+([/?]\S*)?", text):
        raise ValueError("give an http:// or https:// address, with no user or password in it")
    try:
        usable = (parts := urlsplit(text)).hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("the address needs a host, and a port from 1 to 65535 if it has one")
    return text


def _skill_name(text: str) -> str:
    if not text.isprintable() or text != text.strip():
        raise ValueError("a skill's name cannot hold a control character, or a space at either end")
    return _exact(text)


def _typed(value: Any) -> Any:
    """Where no schema says what a value is, only what JSON would call a number or a boolean is
    one: `no`, `010` and `12:30` stay text."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, Bare):
        literal = value.lower() if value in ("True", "TRUE", "False", "FALSE") else value
        value = json.loads(literal) if _JSON_LITERAL.fullmatch(literal) else str(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("a number must be finite; if this is text, put it in quotes")
    return value


def _patterns_that_match(words: list[str]) -> str:
    """A regular expression for the topic patterns that match these words."""
    if not words:
        return r"(#(\.|$))*"
    rest = [_patterns_that_match(words[at + 1 :]) for at in range(len(words))]
    options = [
        rf"(#(\.|$)){'+' if at else '*'}({word}|\*)(\.|$){rest[at]}"
        for at, word in enumerate(words)
    ]
    return rf"({'|'.join(options)}|(#(\.|$))+)"


_PASTED = Matches(unless=f"^{_CURLY}$|{_INVISIBLE}")
_CONTROL = r"\x00-\x1f\x7f-\x9f"
_WORD = rf"[^.*#\s{_CONTROL}]+"
_TOO_LONG = rf"^.{{{topics.MAX_BYTES + 1}}}"
_LOOPS = f"^{_patterns_that_match(topics.REQUEST.split('.'))}$"
_PORT = "0*([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])"

Name = Annotated[str, AfterValidator(_name), Matches(_NAME)]
Exact = Annotated[str, AfterValidator(_exact), _PASTED]
SkillName = Annotated[
    str,
    Field(min_length=1, max_length=100),
    AfterValidator(_skill_name),
    _PASTED,
    Matches(unless=rf"^ | $|[^\S ]|[{_CONTROL}\xad\u200c-\u200f]"),
]
Topic = Annotated[
    str, AfterValidator(topics.check_topic), Matches(rf"{_WORD}(\.{_WORD})*", _TOO_LONG)
]
Trigger = Annotated[
    Exact,
    AfterValidator(_trigger),
    Matches(rf"({_WORD}|[*#])(\.({_WORD}|[*#]))*", f"{_TOO_LONG}|{_LOOPS}"),
]
Variable = Annotated[
    str,
    AfterValidator(_variable),
    Matches(
        "[A-Za-z_][A-Za-z0-9_]*", "^[Pp][Aa][Tt][Cc][Hh][Bb][Aa][Yy]_|^(?=.*[a-z])(?=.*[0-9]).{20}"
    ),
]
Url = Annotated[
    str,
    AfterValidator(_url),
    Matches(rf"https?://([^\s/@?#:\[\]]+|\[[0-9A-Fa-f:.]+\])(:({_PORT})?)?([/?]\S*)?"),
]
FreeForm = Annotated[JsonValue, BeforeValidator(_typed)]
Seconds = Annotated[float, Field(gt=0, le=10**9)]
Count = Annotated[int, Field(ge=1, le=10**12)]
