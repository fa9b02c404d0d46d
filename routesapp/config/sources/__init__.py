"""sources.d/*.yaml: the keys that all kinds share, and a module for the keys of each kind."""

import pkgutil

from routesapp.config.sources.base import ChatSourceSpec, SignedSourceSpec, SourceSpec

__all__ = ["SOURCE_KINDS", "ChatSourceSpec", "SignedSourceSpec", "SourceSpec"]

_SCHEMAS = (
    "github:GithubSourceSpec",
    "slack:SlackSourceSpec",
    "webhook:WebhookSourceSpec",
    "cron:CronSourceSpec",
)

SOURCE_KINDS: dict[str, type[SourceSpec]] = {
    schema.model_fields["kind"].default: schema
    for schema in (pkgutil.resolve_name(f"{__name__}.{path}") for path in _SCHEMAS)
}
