"""The default engine: asyncio tasks in this process."""

from functools import partial

from django.db import transaction

from routesapp.executions import admitted
from routesapp.running.runner import Runner


class EmbeddedEngine:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def start(self, ids: list[str]) -> None:
        hand_over = self._runner.pool.loop.call_soon_threadsafe
        transaction.on_commit(partial(hand_over, self._run, admitted.load(ids)))

    def _run(self, executions: list[admitted.AdmittedExecution]) -> None:
        for item in executions:
            self._runner.run(item)
