"""Whether work is flowing, for /health."""

import time

from routesapp.bus.writer import writer
from routesapp.registrar import live

STALLED = 15.0  # seconds without a commit; an idle node makes an empty one several times a second


def problems() -> list[str]:
    found = []
    if live.current().policy is None:
        found.append("policy.yaml is broken and has no last good version, so dispatch is held")
    if writer.trouble:
        found.append("work cannot be stored or routed; the log says why")
    elif time.monotonic() - writer.committed_at > STALLED:
        found.append(f"the database has taken nothing for over {STALLED:g} s")
    return found
