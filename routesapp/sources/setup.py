"""What a source's page tells the person who sets it up."""

from itertools import islice

from django.conf import settings

from routesapp.config.sources import SignedSourceSpec, SourceSpec
from routesapp.models import moments
from routesapp.sources.registry import kind_of


def address(spec: SourceSpec, origin: str) -> str | None:
    """Where deliveries go, if it takes any. `origin` stands in for PATCHBAY_PUBLIC_URL."""
    if not isinstance(spec, SignedSourceSpec):
        return None
    return f"{(settings.PATCHBAY_PUBLIC_URL or origin).rstrip('/')}/hooks/{spec.name}"


def steps(spec: SourceSpec, origin: str) -> list[str]:
    """What to do at the provider, in order, as plain text."""
    return kind_of(spec).steps(spec, address(spec, origin) or "")


def manifest(spec: SourceSpec, origin: str) -> str | None:
    """What to paste at the provider to make its app, if it takes such a thing."""
    make = kind_of(spec).manifest
    return make(address(spec, origin) or "") if make else None


def next_times(spec: SourceSpec, count: int = 3) -> list[float]:
    """The moments at which a source is next due. One with no schedule has none."""
    times_after = kind_of(spec).times_after
    return list(islice(times_after(spec, moments.now()), count)) if times_after else []
