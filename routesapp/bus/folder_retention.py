"""Removes the folders of programs whose executions retention has deleted.

The folders are on each node's own disk, so every node does this, and not only the elected one.
"""

import logging
from itertools import islice

from django.conf import settings

from routesapp.agents.programs import folders
from routesapp.bus import sql
from routesapp.bus.background import in_thread

BATCH = 500

log = logging.getLogger(__name__)


async def prune_in_background() -> None:
    await in_thread(prune)


def prune() -> None:
    found = folders.last_executions(settings.PATCHBAY_PROGRAMS)
    while batch := dict(islice(found, BATCH)):
        select = "SELECT id FROM routesapp_execution WHERE id IN ({})"
        kept = {id_ for (id_,) in sql.query_in(select, list(map(sql.storable, batch.values())))}
        for path, execution in batch.items():
            try:
                if execution not in kept:
                    folders.remove_if_unused(path, execution)
            except (
                OSError,
                RecursionError,
            ) as error:  # such as files that a container left as root
                log.warning("the folder %s could not be removed: %s", path, error)
