"""Documents, which have a file's shape, to specs and back. Every face validates through here."""

import re
from typing import Any

from pydantic import ValidationError

from routesapp.config import reading
from routesapp.config.agents import Skill
from routesapp.config.errors import Flaw, Invalid, KeyPath
from routesapp.config.kinds import Document, FileKind
from routesapp.config.spec import Spec
from routesapp.config.wording import explain

MAX_FLAWS = 20
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def validate(kind: FileKind, document: Any, default_name: str = "") -> Any:
    """The spec of a document, or raise Invalid."""
    if not isinstance(document, dict):
        raise Invalid(Flaw((), 'expected keys with values, as in "key: value"'))
    _check_storable(document, ())
    if default_name and kind.folder and document.get("name") is None:
        document = {**document, "name": default_name}
    schema = kind.schema(document)
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        raise Invalid(*explain(schema, error.errors()[:MAX_FLAWS])) from None


def read(kind: FileKind, text: str, default_name: str) -> tuple[Any, reading.Parsed]:
    """The spec of a file's text, or raise Invalid with a line on each flaw."""
    try:
        return _read(kind, text, default_name)
    except Invalid as error:
        raise (Invalid(stray) if (stray := reading.stray_text(text)) else error) from None


def _read(kind: FileKind, text: str, default_name: str) -> tuple[Any, reading.Parsed]:
    parsed = reading.parse(text)
    if parsed.data is None and kind.folder:
        raise Invalid(Flaw((), "the file is empty", 1))
    try:
        return validate(kind, {} if parsed.data is None else parsed.data, default_name), parsed
    except Invalid as error:
        raise Invalid(*(_locate(flaw, parsed, text) for flaw in error.flaws)) from None


def dump(value: Any) -> Any:
    """A spec, or a part of one, as its file would hold it: only the keys that were given."""
    if isinstance(value, Skill) and value.model_fields_set == {"name"}:
        return value.name
    if isinstance(value, Spec):
        given = value.model_fields_set | {"kind"}
        fields = type(value).model_fields.items()
        return {field.alias: dump(getattr(value, key)) for key, field in fields if key in given}
    if isinstance(value, tuple):
        return [dump(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def revise(old: Spec | None, new: Spec) -> Document:
    """The document that means `new` and is closest to `old`'s: a form sends every default, and
    those must not become lines."""
    document = {}
    for key, field in type(new).model_fields.items():
        before, after = getattr(old, key, None), getattr(new, key)
        was_given = old is not None and key in old.model_fields_set | {"kind"}
        is_default = after == new.default_of(key)
        if was_given and repr(before) == repr(after):  # ==, but for 1 and True in a payload
            document[field.alias or key] = dump(before)
        elif key == "kind" or not is_default or (was_given and _keeps_its_line(new, key)):
            document[field.alias or key] = _revised(before if was_given else None, after)
    return document


def _keeps_its_line(spec: Spec, key: str) -> bool:
    """A key that is set back to its default stays in the file, unless it is left out or emptied."""
    return key in spec.model_fields_set and getattr(spec, key) not in ("", ())


def _revised(before: Any, after: Any) -> Any:
    if isinstance(after, tuple):
        kept = {repr(item): item for item in before or ()}
        named = {getattr(item, "entry_name", None): item for item in before or ()}
        return [
            dump(kept[repr(item)])
            if repr(item) in kept
            else _revised(named.get(getattr(item, "entry_name", "")), item)
            for item in after
        ]
    if not isinstance(after, Spec):
        return dump(after)
    document = revise(before, after)
    return after.name if isinstance(after, Skill) and len(document) == 1 else document


def _locate(flaw: Flaw, parsed: reading.Parsed, text: str) -> Flaw:
    line = parsed.line(flaw.path)
    hint = flaw.path in parsed.lines and reading.quoting_hint(text, line)
    if flaw.path == ("name",) and flaw.path not in parsed.lines:
        hint = f'{flaw.message}; rename the file, or give it a "name"'
    return Flaw(flaw.path, hint or flaw.message, line)


def _check_storable(value: Any, path: KeyPath) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Invalid(Flaw(path, "text cannot hold NUL or half of a surrogate pair"))
    elif len(path) > reading.MAX_DEPTH:
        raise Invalid(Flaw(path[:1], f"nested more than {reading.MAX_DEPTH} deep"))
    elif isinstance(value, dict):
        for key, item in value.items():
            _check_storable(key, path)
            _check_storable(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check_storable(item, (*path, index))
