"""The base of `serve` and `worker`, which run a node until they are told to stop."""

import gc
import logging
import os
import resource
import socket
from contextlib import suppress
from typing import Any, NoReturn

from django.core.management import CommandError

from routesapp.management.stored import StoredCommand


class NodeCommand(StoredCommand):
    needs_workspace = True

    def execute(self, *args: Any, **options: Any) -> NoReturn:
        _allow_many_connections()
        gc.set_threshold(20_000)  # by default, most of what it traces is work in flight
        super().execute(*args, **options)
        logging.shutdown()
        os._exit(0)  # everything is stored, and a recipe's thread may never return


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(f"cannot listen on {host}:{port}: {why}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """Each call in flight is a socket, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))
