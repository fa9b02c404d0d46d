"""Admission by bytes. The benchmark measures the memory that it saves."""

import pytest

from routesapp.bus import payloads
from routesapp.dispatch import payload_room
from routesapp.executions import admitted, controls
from tests.support.loopback import hang
from tests.support.recipes import recipe
from tests.support.waiting import until

LARGE = {"content": "x" * 100_000}


@pytest.fixture(autouse=True)
def little_room(bay, sink, monkeypatch):
    monkeypatch.setattr(payload_room, "ROOM", 400_000)
    monkeypatch.setattr(payload_room, "ONE_AGENTS_ROOM", 200_000)
    for name in ("a", "b", "c"):
        bay.agent(name, kind="http", url=sink.url)
        bay.route(name, "large", agent=name)
    bay.route("small", "small", agent="c")


def test_large_events_share_the_room_and_one_copy_of_their_payload(bay, sink):
    sink.answer = hang
    for _ in range(4):
        bay.publish("large", LARGE)
    until(lambda: sink.in_flight == 4)
    bay.settle()
    running = bay.executions(status="running")
    assert len(running) == 4 and max(sum(x.agent == name for x in running) for name in "abc") == 2
    copies = admitted.load([x.id for x in bay.executions(event_id=running[0].event_id)])
    assert len(copies) == 3 and len({id(copy.payload_json) for copy in copies}) == 1

    sink.answer = lambda body: {"text": str(len(body["content"]))}
    bay.restart()
    assert {x.text for x in bay.expect(12, status="done")} == {"100000"}


def test_small_events_and_one_larger_than_the_room_get_through(bay, sink):
    controls.pause("c", by="ada")
    bay.publish("small")
    sink.answer = lambda body: hang() if body["topic"] == "large" else {"text": "ok"}
    bay.publish("large", {"content": "x" * 500_000})
    until(lambda: sink.in_flight == 1)
    controls.resume("c")
    assert bay.expect(status="done")[0].route == "small"


def test_many_small_values_count_for_what_they_take_when_parsed():
    assert payloads.footprint('{"a":1}') is None
    assert payloads.footprint("[" + "{}," * 100_000 + "{}]") > 3_000_000


def test_a_recipe_reads_its_large_origin(bay):
    recipe(bay, "await ctx.emit('later', {})")
    recipe(bay, "return str(len(ctx.request.origin.payload['content']))", "later")
    bay.publish("lead", LARGE)
    assert bay.expect(agent="later", status="done")[0].text == "100000"
