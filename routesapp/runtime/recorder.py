"""Stores entries in batches, and then hands their values over one at a time."""

import asyncio
from collections.abc import Callable
from typing import Any

from routesapp.runtime.entries import Entry, Store
from routesapp.runtime.replay import settle

Batch = list[tuple[Entry, asyncio.Future[Any] | None]]


class Recorder:
    def __init__(self, store: Store, delivered: Callable[[Entry], None]) -> None:
        self._store = store
        self._delivered = delivered
        self._unwritten: Batch = []
        self.awaited = False  # some task waits for an entry that is not yet being written

    def add(self, entry: Entry, stored: asyncio.Future[Any] | None = None) -> None:
        self._unwritten.append((entry, stored))
        self.awaited = self.awaited or stored is not None

    async def write(self) -> Batch:
        batch, self._unwritten, self.awaited = self._unwritten, [], False
        if batch:
            await self._store.write([entry for entry, _ in batch])
        return batch

    async def write_and_deliver(self) -> None:
        while self.awaited:
            for entry, stored in await self.write():
                if stored:
                    self._delivered(entry)
                    if not stored.done():
                        stored.set_result(entry.value)
                    await settle()
