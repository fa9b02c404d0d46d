import asyncio
import gc
import signal
from argparse import ArgumentParser
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string

from routesapp.management.running import NodeCommand, listen
from routesapp.server.choice import make_node

if TYPE_CHECKING:
    from routesapp.server.hosting import Daphne


class Command(NodeCommand):
    help = "Runs a cluster node that takes in no events: it runs executions, and can be elected."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, help="Serve /health and /metrics on this port.")

    def execute(self, *args: Any, **options: Any) -> NoReturn:
        if not settings.PATCHBAY_CLUSTER:
            raise CommandError(
                "a worker joins a cluster, so it needs PATCHBAY_DATABASE_URL, PATCHBAY_REDIS_URL "
                "and PATCHBAY_SECRET_KEY; without one, `serve` does all the work"
            )
        super().execute(*args, **options)

    def handle(self, *args: Any, host: str, port: int | None, **options: Any) -> None:
        connection.close()
        if port is None:
            loop, stopping = asyncio.new_event_loop(), asyncio.Event()
            for number in (signal.SIGTERM, signal.SIGINT):
                loop.add_signal_handler(number, stopping.set)
            loop.run_until_complete(self._work(None, stopping))  # run() would wait for threads
        else:
            from routesapp.server.hosting import Daphne  # installs a reactor

            application = import_string("controlplane.asgi.worker_application")
            server = Daphne(application, listen(host, port))
            server.host(partial(self._work, server))

    async def _work(self, server: "Daphne | None", stopping: asyncio.Event) -> None:
        async with make_node().running():
            if server:
                server.open()
            gc.freeze()
            self.stdout.write("Patchbay is working")
            self.stdout.flush()
            await stopping.wait()
            if server:
                await server.close()
