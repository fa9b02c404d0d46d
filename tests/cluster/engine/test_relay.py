import asyncio

import pytest

from routesapp.server.cluster.relay import Relay


async def ringing(relay):
    relay.ring("written")
    await relay.send_rings()


async def listening(relay):
    await relay.listen(lambda kind: None)


async def asking(relay):
    while True:
        await relay.announce(["a.#"])
        await relay.patterns()


@pytest.mark.parametrize("chore", [ringing, listening, asking])
async def test_a_chore_ends_at_whichever_step_it_is_cancelled(db, chore):
    for steps in range(60):
        relay = Relay()
        task = asyncio.create_task(chore(relay))
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task], timeout=10)
        assert task.cancelled(), steps
        await relay.close()
