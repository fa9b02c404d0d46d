"""Lays out a form from a schema: a key's type chooses its input, and its Label the words."""

from collections import defaultdict
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from routesapp.admin.fields import Choice, Key, Paragraphs, Sections, Switch, Text, Words, Yaml
from routesapp.config.labels import Label, label_of
from routesapp.config.spec import Spec

_SHOWN_ELSEWHERE = ("kind", "skills")
_FILE_ONLY = "Only the file can change this."


def sections(schema: type[Spec]) -> Sections:
    """The inputs by heading. Each is named after its key's path, as in `quota_tokens`."""
    found: dict[str, dict[str, Key]] = defaultdict(dict)
    for key in _in_order(schema):
        for section, name, field in _inputs(schema, key, ""):
            found[section][name] = field
    return dict(found)


def _in_order(schema: type[Spec]) -> list[str]:
    """The name, then the keys of this kind, then the keys that all kinds share."""
    shared: type[Spec] = next(parent for parent in schema.__mro__ if Spec in parent.__bases__)
    own = [key for key in schema.model_fields if key not in shared.model_fields]
    ordered = dict.fromkeys(["name", *own, *shared.model_fields])
    return [key for key in ordered if key not in _SHOWN_ELSEWHERE]


def _inputs(schema: type[Spec], key: str, prefix: str) -> Iterator[tuple[str, str, Key]]:
    """The section, name and input of a key, or of each key inside it."""
    declared, label = schema.model_fields[key], label_of(schema, key)
    path, types = f"{prefix}{declared.alias}", _alternatives(declared.annotation)
    if len(types) == 1 and isinstance(types[0], type) and issubclass(types[0], Spec):
        for inner in types[0].model_fields:
            for _, name, field in _inputs(types[0], inner, f"{path}."):
                yield label.section, f"{key}_{name}", field
        return
    field = _input(path, label, types, declared.default)
    if label.file_only:
        field.disabled, field.help_text = True, f"{label.help} {_FILE_ONLY}".strip()
    yield label.section, key, field


def _input(path: str, label: Label, types: list[Any], default: Any) -> Key:
    if types == [bool] and default is not None:
        return Switch(path, label.title, label.help)
    if all(each is bool or get_origin(each) is Literal for each in types):
        return Choice(path, label.title, _choices(label, types, default), label.help)
    if all(map(_is_scalar, types)):
        text = Paragraphs if label.multiline else Text
        return text(path, label.title, label.help, label.example)
    items = _alternatives(get_args(types[0])[0]) if get_origin(types[0]) is tuple else [Any]
    many = Words if all(map(_is_scalar, items)) and not label.multiline else Yaml
    return many(path, label.title, label.help, label.example)


def _choices(label: Label, types: list[Any], default: Any) -> dict[str, str]:
    values = [str(value) for each in types for value in get_args(each) or ("true", "false")]
    unset = f"The default ({default})" if isinstance(default, str) else "Not set"
    return {"": unset, **{value: value for value in values}, **label.choices}


def _alternatives(annotation: Any) -> list[Any]:
    """The types that a value may have, leaving out None."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _alternatives(arguments[0])
    if origin in (Union, UnionType):
        return [each for argument in arguments for each in _alternatives(argument)]
    return [] if annotation is NoneType else [annotation]


def _is_scalar(annotation: Any) -> bool:
    return annotation in (str, int, float, bool) or get_origin(annotation) is Literal
