"""The source kinds. Each is imported when first used, so that no command pays for them."""

import pkgutil
from functools import cache

from routesapp.sources.protocol import Kind

KINDS = {
    "github": "routesapp.sources.github.kind:KIND",
    "slack": "routesapp.sources.slack.kind:KIND",
    "webhook": "routesapp.sources.webhook:KIND",
    "cron": "routesapp.sources.cron:KIND",
}


@cache
def kind(name: str) -> Kind:
    found: Kind = pkgutil.resolve_name(KINDS[name])
    return found
