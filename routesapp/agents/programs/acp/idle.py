"""ACP programs that cannot load a session, kept running between the turns of a conversation."""

import asyncio
from pathlib import Path

from routesapp.agents.programs.acp.connection import Connection

MOST = 8  # for one agent
LONGEST = 3600.0  # seconds


class Idle:
    def __init__(self) -> None:
        self._kept: dict[Path, tuple[Connection, asyncio.TimerHandle]] = {}  # oldest first
        self._closing: set[asyncio.Task[None]] = set()

    def keep(self, folder: Path, connection: Connection) -> None:
        timer = asyncio.get_running_loop().call_later(LONGEST, self._end, folder)
        self._kept[folder] = connection, timer
        if len(self._kept) > MOST:
            self._end(next(iter(self._kept)))

    def take(self, folder: Path) -> Connection | None:
        if folder not in self._kept:
            return None
        connection, timer = self._kept.pop(folder)
        timer.cancel()
        return connection

    async def close(self) -> None:
        for folder in list(self._kept):
            self._end(folder)
        await asyncio.gather(*self._closing)

    def _end(self, folder: Path) -> None:
        if connection := self.take(folder):
            self._closing.add(task := asyncio.create_task(connection.close()))
            task.add_done_callback(self._closing.discard)
