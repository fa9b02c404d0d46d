"""Rewrites a tool's JSON Schema for a provider that has refused it, and keeps its meaning.

Anthropic and OpenAI refuse a whole request if one tool has `anyOf` or its kin at the top of its
schema. OpenAI also refuses an array without `items`. MCP servers write both.
"""

import re
from dataclasses import replace
from typing import Any

from pydantic_ai.models import ModelRequestParameters

_BRANCHING = ("anyOf", "oneOf", "allOf")
_MOVED = (*_BRANCHING, "not", "enum", "if", "then", "else")
_INTO_MOVED = re.compile(rf"^#/(?=({'|'.join(_MOVED)})(/|$))")
_DATA = ("const", "default", "enum", "examples")  # their values are no schemas
_BY_NAME = ("properties", "patternProperties", "$defs", "definitions")


def made_acceptable(parameters: ModelRequestParameters) -> ModelRequestParameters:
    tools = [
        replace(tool, parameters_json_schema=_without_rules_at_top(tool.parameters_json_schema))
        for tool in parameters.function_tools
    ]
    return replace(parameters, function_tools=tools)


def _without_rules_at_top(schema: dict[str, Any]) -> dict[str, Any]:
    """The rules move into a `then` whose `if` always holds, which means the same."""
    schema = _mended(schema)
    if not (rules := {key: schema.pop(key) for key in _MOVED if key in schema}):
        return schema
    branches = [one for key in _BRANCHING for one in rules.get(key, ()) if isinstance(one, dict)]
    # Some servers let a model write only the arguments that are named at the top.
    names: dict[str, Any] = {name: {} for one in branches for name in one.get("properties", ())}
    properties = names | schema.get("properties", {})
    return schema | {"properties": properties, "if": {"type": "object"}, "then": rules}


def _mended(schema: Any) -> Any:
    """A copy in which each array has `items`, and each `$ref` follows the rules that will move."""
    if isinstance(schema, list):
        return [_mended(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    copy: dict[str, Any] = {}
    for key, value in schema.items():
        if key == "$ref":
            copy[key] = _INTO_MOVED.sub("#/then/", str(value))
        elif key in _BY_NAME and isinstance(value, dict):
            copy[key] = {name: _mended(one) for name, one in value.items()}
        else:
            copy[key] = value if key in _DATA else _mended(value)
    return {"items": {}} | copy if "array" in str(copy.get("type")) else copy
