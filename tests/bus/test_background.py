import asyncio
from contextlib import suppress

import pytest
from django.db import DatabaseError

from routesapp.bus import background, sql
from routesapp.bus.background import every, in_thread, supervised
from routesapp.bus.writer import writer
from routesapp.reports import health
from routesapp.sources import deliveries
from tests.support.waiting import until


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


@pytest.mark.parametrize("error", [KeyError("secret"), asyncio.CancelledError()])
async def test_a_chore_that_keeps_failing_goes_on_and_is_a_problem_until_it_works(error, caplog):
    seen, finished = [], asyncio.Event()

    async def chore():
        seen.append(len(background.problems()))
        if len(seen) == 6:
            finished.set()
        if len(seen) <= 4:
            raise error

    async with supervised(every(0, chore)):
        await finished.wait()
    assert seen[:6] == [0, 0, 0, 1, 1, 0]
    assert [record.exc_info[1] for record in caplog.records] == [error]


async def test_an_error_that_ends_the_chores_is_a_problem(caplog):
    class Fatal(BaseException):
        pass

    async def chore():
        raise Fatal

    async with supervised(every(0, chore)):
        await asyncio.to_thread(until, background.problems)
        assert "needs a restart" in background.problems()[0]
    assert "Fatal" in caplog.text


def test_health_names_a_node_s_failing_chore_but_not_its_error(bay, monkeypatch):
    async def flush():
        if broken:
            raise KeyError("secret")

    broken = False
    monkeypatch.setattr(deliveries, "flush", flush)
    monkeypatch.setattr(deliveries, "INTERVAL", 0.01)
    bay.restart()
    assert not health.problems()
    broken = True
    [problem] = until(health.problems)
    broken = False
    assert "flush keeps failing" in problem and "secret" not in problem
    until(lambda: not health.problems())


@pytest.mark.parametrize("run", [in_thread, writer.run, writer.run_retrying])
@pytest.mark.parametrize(
    "mistake", ["SELEKT 1", "SELECT no FROM routesapp_event", "DELETE FROM no"]
)
async def test_an_sql_mistake_is_no_outage(transactional_db, run, mistake):
    with pytest.raises(DatabaseError):
        await asyncio.wait_for(run(sql.query, mistake), 30)
