"""OpenAPI: what drf-spectacular cannot see for itself."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension

from routesapp.api import inputs, intake
from routesapp.config import json_schemas
from routesapp.config.kinds import FileKind
from routesapp.models.wiring import WIRING
from routesapp.reports import outputs

_ERRORS = {
    "400": "The request is malformed. Messages are under each field's name, or in `detail`.",
    "401": "There is no valid key or session.",
    "403": "The role does not allow this, or the workspace is read-only.",
    "404": "There is no such thing.",
    "409": "This does not fit the state that the execution or file is in.",
    "412": "`If-Match` or `If-None-Match` does not hold.",
    "413": "The body is over 5 MB.",
    "503": "The database or the disk is unavailable or full.",
}


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = "routesapp.api.defaults.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "X-API-Key"}


class SessionScheme(OpenApiAuthenticationExtension):
    target_class = "routesapp.api.defaults.SessionAuthentication"
    name = "session"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}


def complete(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add the lean consumers, which are no DRF views, and each operation's errors."""
    result["paths"]["/api/events"]["post"] = _intake()
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            for status in _errors_of(path, method, operation):
                error = {"description": _ERRORS[status], **_json({"type": "object"})}
                operation["responses"].setdefault(status, error)
    result["paths"]["/health"] = {"get": _health()}
    result["paths"]["/hooks/{name}"] = {"post": _hook()}
    for kind in WIRING:
        _describe_as_the_loader_reads(result, kind)
    return result


def _describe_as_the_loader_reads(result: dict[str, Any], kind: FileKind) -> None:
    """A body is a file's document. Only a POST needs `name`, as its address gives none."""
    place = "#/components/schemas/"
    result["components"]["schemas"] |= json_schemas.definitions(kind, place, yaml=False)
    named = {"required": ["name"], "properties": {"name": {"not": {"type": "null"}}}}
    for body in result["paths"][f"/api/{kind.noun}s"]["post"]["requestBody"]["content"].values():
        body["schema"] = {"allOf": [body["schema"], named]}


def _errors_of(path: str, method: str, operation: dict[str, Any]) -> list[str]:
    applies = {
        "404": "{" in path,
        "409": method != "get" and path != "/api/events",
        "412": any(each["name"] == "If-Match" for each in operation.get("parameters", ())),
        "413": "requestBody" in operation,
    }
    return [status for status in _ERRORS if applies.get(status, True)]


def _intake() -> dict[str, Any]:
    def one_or_many(schema: dict[str, Any]) -> dict[str, Any]:
        many = {"type": "array", "items": schema, "maxItems": intake.MAX_EVENTS}
        return _json({"oneOf": [schema, many]})

    receipts = one_or_many(outputs.Receipt.model_json_schema())
    return {
        "operationId": "events_publish",
        "description": "Publish an event, or a list of them: all or nothing.",
        "tags": ["events"],
        "security": [{KeyScheme.name: []}, {SessionScheme.name: []}],
        "parameters": [{"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}],
        "requestBody": {"required": True, **one_or_many(inputs.NewEvent.model_json_schema())},
        "responses": {"202": {"description": "It is on disk.", **receipts}},
    }


def _health() -> dict[str, Any]:
    body = _json(outputs.Health.model_json_schema())
    return {
        "operationId": "health",
        "description": "See whether the workspace is loaded and work is flowing.",
        "tags": ["health"],
        "responses": {
            "200": {"description": "It is.", **body},
            "503": {"description": "It is not, and `problems` says why.", **body},
        },
    }


def _hook() -> dict[str, Any]:
    answers = {
        "200": "A Slack event is on disk, or the delivery holds nothing to act on.",
        "400": "The body or a header is malformed.",
        "401": "The signature or the token is missing, wrong or too old.",
        "403": "The source is disabled, or its secret is not set.",
        "404": "No source takes deliveries at this address.",
        "413": "The body is over 25 MB.",
        "503": _ERRORS["503"],
    }
    responses = {s: {"description": why, **_json({"type": "object"})} for s, why in answers.items()}
    stored = {"description": "It is on disk.", **_json(outputs.Receipt.model_json_schema())}
    return {
        "operationId": "hooks_deliver",
        "description": "Deliver to a GitHub, Slack or webhook source. It takes no API key: the "
        "request is signed with the source's secret, which a webhook may send as a bearer token.",
        "tags": ["hooks"],
        "parameters": [
            {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
        ],
        "requestBody": _json({"type": "object"}),
        "responses": dict(sorted({**responses, "202": stored}.items())),
    }


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
