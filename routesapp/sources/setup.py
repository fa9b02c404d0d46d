"""What a source's page tells the person who sets it up."""

from itertools import islice

from django.conf import settings

from routesapp.config.sources import CronSourceSpec, SourceSpec
from routesapp.models import moments
from routesapp.sources import cron, registry


def address(spec: SourceSpec, origin: str) -> str | None:
    """Where deliveries go, if it takes any. `origin` stands in for PATCHBAY_PUBLIC_URL."""
    if registry.kind(spec.kind).receive is None:
        return None
    return f"{(settings.PATCHBAY_PUBLIC_URL or origin).rstrip('/')}/hooks/{spec.name}"


def steps(spec: SourceSpec, origin: str) -> list[str]:
    """What to do at the provider, in order, as plain text."""
    return registry.kind(spec.kind).steps(spec, address(spec, origin) or "")


def next_times(spec: SourceSpec, count: int = 3) -> list[float]:
    """The moments at which a cron source is next due. Other kinds have none."""
    if not isinstance(spec, CronSourceSpec):
        return []
    return list(islice(cron.times_after(spec, moments.now()), count))
