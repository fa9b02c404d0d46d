import asyncio
import threading

import pytest
from django.db import connection

from routesapp.bus import publish, sql
from routesapp.bus.publish import NewEvent
from routesapp.bus.writer import Unavailable, writer
from tests.support.waiting import until

pytestmark = pytest.mark.django_db(transaction=True)


async def stored():
    rows = await writer.run(sql.query, "SELECT topic FROM routesapp_event ORDER BY seq")
    return [topic for (topic,) in rows]


async def in_one_group(*batches):
    release = threading.Event()
    busy = writer.run(release.wait)
    jobs = [writer.submit(publish.store, batch) for batch in batches]
    release.set()
    await busy
    return await asyncio.gather(*jobs, return_exceptions=True)


async def test_a_bad_item_fails_alone_and_a_batch_is_all_or_nothing():
    bad = [NewEvent("lost"), NewEvent("lost", parent_id="nothing")]
    before, refused, after = await in_one_group([NewEvent("a")], bad, [NewEvent("b")])
    assert isinstance(refused, publish.UnknownParent)
    assert not before[0].duplicate and not after[0].duplicate
    assert await stored() == ["a", "b"]


async def test_a_key_is_stored_once_even_inside_one_group():
    same = [[NewEvent("a", id="x", dedup_key="one:x")] for _ in range(3)]
    *repeats, [other] = await in_one_group(*same, [NewEvent("b", id="x", dedup_key="two:x")])
    assert [(r.id, r.duplicate) for [r] in repeats] == [("x", False), ("x", True), ("x", True)]
    assert other.id != "x" and not other.duplicate
    assert await stored() == ["a", "b"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="fills SQLite's file")
async def test_a_full_disk_refuses_the_event_and_is_trouble_until_work_is_stored(monkeypatch):
    monkeypatch.setattr("routesapp.bus.writer.CALM", 3600)
    await writer.run(sql.query, "PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable, match="disk is full"):
        await writer.submit(publish.store, [NewEvent("lost", publish.encode("x" * 20_000_000))])
    for _ in range(2):  # once the second is committed, the first has been judged
        last = writer.committed_at
        writer.commit_soon()
        await asyncio.to_thread(until, lambda last=last: writer.committed_at > last)
    assert "disk is full" in writer.trouble
    await writer.submit(publish.store, [NewEvent("a")])
    assert writer.trouble is None
    assert await stored() == ["a"]
