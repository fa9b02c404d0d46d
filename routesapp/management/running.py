"""The base of `serve` and `worker`, which run a node until they are told to stop."""

import gc
import logging
import os
import resource
from contextlib import suppress
from typing import Any, NoReturn

from routesapp.management.stored import StoredCommand


class NodeCommand(StoredCommand):
    needs_workspace = True

    def execute(self, *args: Any, **options: Any) -> NoReturn:
        _allow_many_connections()
        gc.set_threshold(20_000)  # by default, most of what it traces is work in flight
        super().execute(*args, **options)
        logging.shutdown()
        os._exit(0)  # everything is stored, and a recipe's thread may never return


def _allow_many_connections() -> None:
    """Each call in flight is a socket, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))
