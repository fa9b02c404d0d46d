"""JSON Schemas that accept what the loader accepts, for editors and for OpenAPI.

Pydantic describes each key's own type. The loader takes more than that: a blank for a key that is
left out, a quoted number, `yes` for true, a number for text. This module adds those.
"""

import re
from collections.abc import Iterator
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from routesapp.config.agents import AGENT_KINDS
from routesapp.config.kinds import AGENT, DEFAULT_AGENT_KIND, SOURCE, FileKind
from routesapp.config.sources import SOURCE_KINDS
from routesapp.config.spec import Spec

Schema = dict[str, Any]

DIALECT = "http://json-schema.org/draft-07/schema#"  # the newest that every editor reads
_WORDS = ("title", "description", "default")  # they describe a key, and do not limit its value
_TRUTHS = ("true", "false", "yes", "no", "on", "off", "t", "f", "y", "n", "1", "0")
_TRUTH = "|".join(re.sub("[a-z]", lambda c: f"[{c[0]}{c[0].upper()}]", word) for word in _TRUTHS)


def of_file(kind: FileKind) -> Schema:
    """The schema of one kind of workspace file."""
    place = "#/definitions/"
    choices: list[Schema] = [{"$ref": place + spec.__name__} for spec in specs_of(kind)]
    return {
        "$schema": DIALECT,
        "title": f"A Patchbay {kind.noun} file",
        "anyOf": choices if kind.folder else [*choices, {"type": "null"}],
        "definitions": definitions(kind, place, yaml=True),
    }


def specs_of(kind: FileKind) -> list[type[Spec]]:
    families: dict[FileKind, Any] = {AGENT: AGENT_KINDS, SOURCE: SOURCE_KINDS}
    return list(families[kind].values()) if kind in families else [kind.schema({})]


def definitions(kind: FileKind, place: str, *, yaml: bool) -> dict[str, Schema]:
    """The schema of each spec of this kind and of its parts, by name. `place` starts a reference.

    In a YAML file an unquoted `true` may be text, and is no number. In JSON it is the reverse.
    """
    specs = specs_of(kind)
    models = [(spec, "validation") for spec in specs]
    _, whole = models_json_schema(models, ref_template=place + "{model}", schema_generator=_Plain)  # type: ignore[arg-type]
    found: dict[str, Schema] = whole["$defs"]
    for spec in specs:
        own = found[spec.__name__]
        own["required"] = [key for key in own.get("required", ()) if key != "name"]
        if "kind" in own["properties"] and not _kind_is_implied(spec):
            own["required"].append("kind")
    return {name: _widened(schema, yaml) for name, schema in found.items()}


class _Plain(GenerateJsonSchema):
    """Leaves out the docstrings, which are for programmers."""

    def model_schema(self, schema: Any) -> Schema:
        found = super().model_schema(schema)
        found.pop("description", None)
        return found


def _kind_is_implied(spec: type[Spec]) -> bool:
    is_default = spec.model_fields["kind"].default == DEFAULT_AGENT_KIND
    return is_default or bool(getattr(spec, "implied_by", None))


def _widened(schema: Any, yaml: bool, blank: bool = False) -> Any:
    """The schema, accepting every other way to write its values. With `blank`, null too."""
    if not isinstance(schema, dict):
        return schema
    words = {key: schema[key] for key in _WORDS if key in schema}
    rules = {key: value for key, value in schema.items() if key not in _WORDS}
    if "properties" in rules:
        required = rules.get("required", ())
        rules["properties"] = {
            key: _widened(value, yaml, blank=key not in required)
            for key, value in rules["properties"].items()
        }
    for key in rules.keys() & {"items", "additionalProperties"}:
        rules[key] = _widened(rules[key], yaml)
    if list(rules) == ["anyOf"]:
        choices = [_widened(choice, yaml) for choice in rules["anyOf"]]
    else:
        choices = [rules, *_other_spellings(rules, yaml)]
    if blank and {"type": "null"} not in choices:
        choices.append({"type": "null"})
    return words | ({"anyOf": choices} if len(choices) > 1 else choices[0])


def _other_spellings(rules: Schema, yaml: bool) -> Iterator[Schema]:
    match rules.get("type"):
        case "boolean":
            yield {"type": "string", "pattern": f"^({_TRUTH})$"}
            yield {"type": "integer", "minimum": 0, "maximum": 1}
        case "integer" | "number":
            yield {"type": "string", "pattern": _quoted_number(rules)}
            if not yaml:
                yield {"enum": [True, False] if _allows_zero(rules) else [True]}
        case "string" if not rules.keys() & {"enum", "const"}:
            if yaml and _allows_text(rules, "true"):
                yield {"type": "boolean"}
            if _allows_text(rules, "5"):
                sign = {} if _allows_text(rules, "-5") else {"minimum": 0}
                yield {"type": "number" if _allows_text(rules, "0.5") else "integer", **sign}


def _quoted_number(rules: Schema) -> str:
    """No key takes a negative number. The upper limit of a quoted one is left to the loader."""
    not_zero = "" if _allows_zero(rules) else "(?=[0-9_.]*[1-9])"
    whole = r"[0-9]+(_[0-9]+)*"
    if rules["type"] == "integer":
        return rf"^\s*\+?{not_zero}{whole}(\.0+)?\s*$"
    return rf"^\s*\+?{not_zero}({whole}\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*$"


def _allows_zero(rules: Schema) -> bool:
    return "exclusiveMinimum" not in rules and not rules.get("minimum")


def _allows_text(rules: Schema, text: str) -> bool:
    """Whether the text passes the patterns that `Matches` has put on a key."""
    if "not" in rules and _allows_text(rules["not"], text):
        return False
    parts = all(_allows_text(part, text) for part in rules.get("allOf", ()))
    return parts and bool(re.search(rules.get("pattern", ""), text))
