"""The default engine: asyncio tasks in this process."""

from functools import partial

from django.db import transaction

from routesapp.dispatch import work
from routesapp.dispatch.runner import Runner


class EmbeddedEngine:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def start(self, ids: list[str]) -> None:
        hand_over = self._runner.fleet.loop.call_soon_threadsafe
        transaction.on_commit(partial(hand_over, self._run, work.load(ids)))

    def _run(self, admitted: list[work.Work]) -> None:
        for item in admitted:
            self._runner.run(item)
