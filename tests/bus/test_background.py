import asyncio
from contextlib import suppress

import pytest

from routesapp.bus.background import every


async def test_a_chore_that_swallows_its_cancellation_still_stops():
    rounds = []

    async def chore():
        rounds.append(len(rounds))
        if len(rounds) > 1:
            raise asyncio.CancelledError
        task.cancel()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(60)

    task = asyncio.create_task(every(0, chore))
    with pytest.raises(asyncio.CancelledError):
        await task
    assert rounds == [0]
