"""Finds a source's Kind. Each is imported when first used, so that no command pays for them."""

import pkgutil
from functools import cache

from routesapp.config.sources import SourceSpec
from routesapp.sources.protocol import Kind

_resolve = cache(pkgutil.resolve_name)


def kind_of(spec: SourceSpec) -> Kind:
    found: Kind = _resolve(spec.implementation)
    return found
