import asyncio
import gc
import signal
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from routesapp.management.running import NodeCommand
from routesapp.server.choice import make_node


class Command(NodeCommand):
    help = "Runs a cluster node with no HTTP: it runs executions, and can be elected to route."

    def execute(self, *args: Any, **options: Any) -> NoReturn:
        if not settings.PATCHBAY_CLUSTER:
            raise CommandError(
                "a worker joins a cluster, so it needs PATCHBAY_DATABASE_URL, PATCHBAY_REDIS_URL "
                "and PATCHBAY_SECRET_KEY; without one, `serve` does all the work"
            )
        super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        connection.close()
        asyncio.new_event_loop().run_until_complete(self._work())  # run() would wait for threads

    async def _work(self) -> None:
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        async with make_node().running():
            gc.freeze()
            self.stdout.write("Patchbay is working")
            self.stdout.flush()
            await stopping.wait()
