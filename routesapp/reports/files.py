"""What the faces show of a workspace file itself."""

from routesapp.config.errors import DiskError
from routesapp.config.reading import MAX_BYTES
from routesapp.models.wiring import Wiring
from routesapp.registrar import staging


def broken_text(row: Wiring) -> str | None:
    """What a broken file holds on disk. None if it is not broken, or cannot be read."""
    try:
        content = staging.content(row.file) if row.broken else None
    except DiskError:
        return None  # the row's problem says why
    return None if content is None else content[:MAX_BYTES].decode(errors="replace")
