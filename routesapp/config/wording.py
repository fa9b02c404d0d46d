"""Pydantic's errors in the words of someone who is editing a file.

No message repeats a value that the schema did not accept, since it may be a pasted secret.
"""

import difflib
import json
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from pydantic_core import ErrorDetails

from routesapp.config.agents import AGENT_KINDS
from routesapp.config.errors import Flaw, KeyPath
from routesapp.config.routes import RouteSpec
from routesapp.config.sources import SOURCE_KINDS
from routesapp.config.spec import Spec

_LOGIC = ("if", "filter", "transform", "template", "condition", "unless", "where")
_A_MAPPING = 'expected keys with values, as in "key: value"'
_MESSAGES = {
    "missing": "is required",
    "model_type": _A_MAPPING,
    "dict_type": _A_MAPPING,
    "tuple_type": "expected a list, as in [one, two]",
    "string_type": "expected text",
    "string_too_short": "cannot be empty",
    **dict.fromkeys(("bool_type", "bool_parsing"), "expected true or false"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "expected a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "expected a number, without a unit"),
}


def explain(schema: type[Spec], errors: Sequence[ErrorDetails]) -> list[Flaw]:
    """One flaw for each mistake: a misspelt key is not also reported as a missing one."""
    flaws = []
    meant = set()
    for error in errors:
        path = error["loc"]
        if error["type"] == "extra_forbidden":
            advice, intended = _advice(schema, path)
            flaws.append(Flaw(path, f"unknown key {quoted(path[-1])}; {advice}"))
            meant |= {intended, intended[:-1]}
        else:
            flaws.append(Flaw(path, _message(error)))
    return [flaw for flaw in flaws if flaw.path not in meant or flaw.message != "is required"]


def quoted(text: object) -> str:
    return json.dumps(str(text)[:100], ensure_ascii=False)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    folded = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word[:100].lower(), folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def _message(error: ErrorDetails) -> str:
    message = error["msg"].removeprefix("Value error, ")
    for start in ("Input should ", "String should "):
        message = message.replace(start, "must ")
    return _MESSAGES.get(error["type"], message)


def _advice(schema: type[Spec], path: KeyPath) -> tuple[str, KeyPath]:
    """What to do about an unknown key, and the key that was probably meant."""
    key, parent = str(path[-1]), path[:-1]
    known = _keys(schema)
    place = tuple(part for part in parent if isinstance(part, str))
    siblings = [other[-1] for other in known if other[:-1] == place]
    if schema is RouteSpec and key in _LOGIC:
        return "a route is one unconditional hop, so logic goes in a recipe", ()
    for other in known:
        if other[-1].lower() == key.lower().replace("_", "") and other[:-1] != place:
            return f'it goes under "{other[-2]}"' if other[1:] else "it goes at the top", other
    if kinds := _kinds_with(schema, key) if not place else None:
        return f"it is for kind {' or '.join(kinds)}", ()
    if close := f"{key}Env" if f"{key}Env" in siblings else nearest(key, siblings):
        return f'did you mean "{close}"?', (*parent, close)
    return f"the keys here are {', '.join(siblings)}" if siblings else "remove it", ()


def _kinds_with(schema: type[Spec], key: str) -> list[str]:
    families: list[dict[str, Any]] = [AGENT_KINDS, SOURCE_KINDS]
    family = next((family for family in families if schema in family.values()), {})
    return [kind for kind, other in family.items() if (key,) in _keys(other)]


def _keys(annotation: Any) -> list[tuple[str, ...]]:
    """The path of every key in a schema, leaving out list positions."""
    if not (isinstance(annotation, type) and issubclass(annotation, Spec)):
        return [path for argument in get_args(annotation) for path in _keys(argument)]
    return [
        (field.alias or key, *rest)
        for key, field in annotation.model_fields.items()
        for rest in [(), *_keys(field.annotation)]
    ]
