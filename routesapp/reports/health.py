"""Whether work is flowing, for /health."""

import time

from routesapp.bus import background
from routesapp.bus.writer import writer
from routesapp.registrar import live
from routesapp.running import stuck

STALLED = 15.0  # seconds without a commit; an idle node makes an empty one several times a second
NO_NODE = (
    "this process stores events but routes and runs nothing, as only `patchbay serve` starts that"
    " work; use it in place of this ASGI server"
)


def warnings() -> list[str]:
    """What is wrong, though work is flowing."""
    return stuck.warnings()


def problems() -> list[str]:
    """Why work is not flowing."""
    if not background.is_running():
        return [NO_NODE]
    found = background.problems() + stuck.problems()
    if live.current().policy is None:
        found.append("policy.yaml is broken and has no last good version, so dispatch is held")
    if writer.trouble:
        found.append("work cannot be stored or routed; the log says why")
    elif time.monotonic() - writer.committed_at > STALLED:
        found.append(f"the database has taken nothing for over {STALLED:g} s")
    return found
