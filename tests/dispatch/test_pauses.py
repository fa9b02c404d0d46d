"""Each call takes its slot, checks for a pause, is marked as sent, and is sent, in that order."""

import asyncio
import threading

import pytest

from routesapp.executions import approvals, controls
from routesapp.models import Approval, Execution, JournalEntry
from routesapp.running.calls import Outbound
from tests.support.loopback import hang
from tests.support.recipes import recipe
from tests.support.waiting import until

FAN_OUT = """
    calls = [call("quinn", str(n), skill={skill!r}) for n in range({count})]
    results = await asyncio.gather(*calls)
    said = ("unknown" if "effect is unknown" in r.text else r.text for r in results)
    return " ".join(sorted(said))
"""


@pytest.fixture
def gate(sink):
    """Holds the sink's answers until it is set."""
    opened = threading.Event()

    async def answer(body):
        while not opened.is_set():
            await asyncio.sleep(0.01)
        return {"text": "ok"}

    sink.answer = answer
    return opened


def test_a_pause_holds_calls_that_were_waiting_for_a_slot(bay, sink, gate):
    bay.agent("quinn", kind="http", url=sink.url, concurrency=1)
    recipe(bay, FAN_OUT.format(skill="work", count=10))
    bay.publish("lead")
    until(lambda: sink.in_flight)
    controls.pause("quinn", by="ada")
    gate.set()
    until(JournalEntry.objects.filter(key__endswith=":call#1").exists)
    bay.settle()
    assert len(sink.calls) == 1

    controls.resume("quinn")
    assert bay.expect(status="done")[0].text == " ".join(["ok"] * 10)
    assert len(sink.calls) == 10


def test_a_destructive_call_that_only_waited_for_its_slot_is_sent_after_a_crash(bay, sink):
    skills = [{"name": "deploy", "destructive": True}]
    bay.agent("quinn", kind="http", url=sink.url, concurrency=1, skills=skills)
    recipe(bay, FAN_OUT.format(skill="deploy", count=3))
    sink.answer = hang
    bay.publish("lead")
    bay.expect(status="pending")
    controls.pause("lead", by="ada")
    for asked in Approval.objects.all():
        approvals.answer(asked.execution_id, asked.id, approved=True, by="ada")
    controls.resume("lead")
    until(
        lambda: sink.in_flight and JournalEntry.objects.filter(key__endswith="skill#1").count() == 3
    )

    bay.stop()
    sink.answer = lambda body: {"text": "ok"}
    bay.start()
    assert bay.expect(status="done")[0].text == "ok ok unknown"
    assert sorted(body["content"] for body in sink.bodies) == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("before", "destructive"),
    [("pass", True), ("await ctx.ask('Go?')", False), ("await ctx.sleep(100)", False)],
)
def test_a_spawned_recipe_that_was_paused_while_parked_waits_after_the_replay(
    bay, monkeypatch, tmp_path, before, destructive
):
    held, wait_out_hold = threading.Event(), Outbound.wait_out_hold
    monkeypatch.setattr(Outbound, "wait_out_hold", lambda *a: held.set() or wait_out_hold(*a))
    ran = tmp_path / "ran"
    body = f"{before}\npathlib.Path({str(ran)!r}).touch()"
    recipe(bay, body, "kid", skills=[{"name": "work", "destructive": destructive}])
    recipe(bay, "await ctx.step('look', lambda: 1)\nreturn await ctx.run('kid')")
    bay.publish("lead")
    until(Execution.objects.exclude(parked_for="").exists)
    controls.pause("kid", by="ada")
    for asked in Approval.objects.all():
        approvals.answer(asked.execution_id, asked.id, approved=True, by="ada")
    bay.advance(101)
    until(lambda: held.is_set() or ran.exists())
    assert not ran.exists()

    controls.resume("kid")
    bay.expect(status="done")
    assert ran.exists()
