"""The kinds of workspace file, and which schema each document answers to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from routesapp.config.agents import AGENT_KINDS
from routesapp.config.channels import Channels
from routesapp.config.errors import Flaw, Invalid
from routesapp.config.policy import Policy
from routesapp.config.routes import RouteSpec
from routesapp.config.sources import SOURCE_KINDS
from routesapp.config.spec import Spec

Document = dict[str, Any]

DEFAULT_AGENT_KIND = "a2a"


@dataclass(frozen=True, eq=False)
class FileKind:
    noun: str
    folder: str  # empty for the single files at the top, which are named after the noun
    schema: Callable[[Document], type[Spec]]


def _agent_schema(document: Document) -> type[Spec]:
    implied = (
        k for k, spec in AGENT_KINDS.items() if spec.implied_by and spec.implied_by in document
    )
    return _choose(AGENT_KINDS, document.get("kind") or next(implied, DEFAULT_AGENT_KIND))


def _choose(schemas: Mapping[str, type[Spec]], kind: object) -> type[Spec]:
    if not isinstance(kind, str) or kind not in schemas:
        raise Invalid(Flaw(("kind",), f"must be one of {', '.join(schemas)}"))
    return schemas[kind]


ROUTE = FileKind("route", "routes.d", lambda _: RouteSpec)
AGENT = FileKind("agent", "agents.d", _agent_schema)
SOURCE = FileKind("source", "sources.d", lambda doc: _choose(SOURCE_KINDS, doc.get("kind")))
CHANNELS = FileKind("channels", "", lambda _: Channels)
POLICY = FileKind("policy", "", lambda _: Policy)

KINDS = (ROUTE, AGENT, SOURCE, CHANNELS, POLICY)


def stem(filename: str) -> str | None:
    """The name that a file gives, or None for a file that is not read."""
    name, _, suffix = filename.rpartition(".")
    if suffix.lower() not in ("yaml", "yml") or filename[0] in ".#~" or name.endswith(".example"):
        return None
    return name or None
