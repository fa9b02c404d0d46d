import asyncio
import gc
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from routesapp.bus.background import in_thread
from routesapp.executions import approvals
from routesapp.management.running import NodeCommand, listen
from routesapp.server import first_start
from routesapp.server.choice import make_node


class Command(NodeCommand):
    help = "Runs Patchbay: HTTP, WebSockets, the watcher and the engine, in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from routesapp.server.hosting import Daphne  # installs a reactor, which only serve needs

        if not settings.PATCHBAY_CLUSTER:
            self._lock = _claim_the_data()
        listener = listen(host, port)
        shown = f"[{host}]" if ":" in host else host
        approvals.local_url = f"http://{shown}:{listener.getsockname()[1]}"
        server = Daphne(import_string(settings.ASGI_APPLICATION), listener)
        connection.close()

        async def main(stopping: asyncio.Event) -> None:
            async with make_node().running():
                credentials = await in_thread(first_start.set_up)
                server.open()
                gc.freeze()  # what start-up made lives on, and need not be traced again
                address = settings.PATCHBAY_PUBLIC_URL or approvals.local_url
                self.stdout.write(f"Patchbay is at {address}{credentials}")
                self.stdout.flush()
                await stopping.wait()
                await server.close()

        server.host(main)


def _claim_the_data() -> FileLock:
    lock = FileLock(settings.PATCHBAY_DATA / "serve.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise CommandError(f"another `serve` is using {settings.PATCHBAY_DATA}") from None
    return lock
