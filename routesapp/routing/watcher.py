"""Notices that the workspace may have changed. What did change is found by a rescan."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

import watchfiles

log = logging.getLogger(__name__)

RESCAN = 2.0  # seconds; a network volume sends no notifications


async def watch(root: Path, changed: Callable[[], None], stop: asyncio.Event) -> None:
    """Runs until `stop` is set. Cancelling it would leave its thread waiting."""
    warned = False
    while not stop.is_set():
        try:
            await _until_replaced(root, changed, stop)
        except (OSError, RuntimeError) as error:
            if root.is_dir() and not warned:
                log.warning("cannot watch %s, so it is polled: %s", root, error)
                warned = True
            await asyncio.sleep(RESCAN / 4)
        changed()


async def _until_replaced(root: Path, changed: Callable[[], None], stop: asyncio.Event) -> None:
    """A watch dies with its folder, so it is made anew when the path names another."""
    folder = root.stat().st_ino
    changes = watchfiles.awatch(
        root,
        debounce=50,
        step=5,
        stop_event=stop,
        rust_timeout=int(RESCAN * 1000),
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    async with aclosing(changes):
        async for batch in changes:
            changed()
            if root.stat().st_ino != folder or (watchfiles.Change.deleted, str(root)) in batch:
                return
